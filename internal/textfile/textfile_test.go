package textfile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSavedFormsReadAlike(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8": "é!", "with a mark": "\xef\xbb\xbfé!", "UTF-16 LE": "\xff\xfe\xe9\x00!\x00", "UTF-16 BE": "\xfe\xff\x00\xe9\x00!",
	} {
		read, err := Read(strings.NewReader(saved), 0)
		require.NoError(t, err)
		decoded, err := Decode([]byte(saved))
		require.NoError(t, err)
		assert.Equal(t, [2]string{"é!", "é!"}, [2]string{string(read), string(decoded)}, name)
	}
}
