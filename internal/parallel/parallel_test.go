package parallel

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachDoesAllTheWorkOnce(t *testing.T) {
	done := make([]int, 5)
	Each(len(done), func(i int) { done[i] += i + 1 })
	assert.Equal(t, []int{1, 2, 3, 4, 5}, done)
}

func TestAPanicReachesTheCaller(t *testing.T) {
	assert.PanicsWithValue(t, "broken", func() { Each(8, func(int) { panic("broken") }) })
}
