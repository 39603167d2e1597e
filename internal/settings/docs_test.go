package settings

import (
	"os"
	"reflect"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheDocsAreCurrent(t *testing.T) {
	page, err := os.ReadFile("../../docs/settings.md")
	require.NoError(t, err)
	example := func(language string) []byte {
		return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindSubmatch(page)[1]
	}
	_, err = Parse(example("yaml"), FileName)
	assert.NoError(t, err)
	_, err = ParseConfig(example("json"))
	assert.NoError(t, err)

	fields := map[string]interface{}{}
	addFields(fields, reflect.ValueOf(&Settings{}).Elem(), 0)
	for key := range fields {
		assert.Contains(t, string(page), "\n| `"+key+"` |")
	}
}
