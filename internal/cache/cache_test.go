package cache_test

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/cache/redistest"
)

var ctx = context.Background()

func has(store cache.Store, name string) bool {
	_, found := store.Get(ctx, cache.Key("test", name))
	return found
}

func connect(t *testing.T, url string, localBytes int64) *cache.Redis {
	store, err := cache.NewRedis(url, cache.NewMemory(localBytes), func(error) {})
	require.NoError(t, err)
	t.Cleanup(func() { store.Close() })
	return store
}

func TestStoresKeepExpireAndDelete(t *testing.T) {
	for name, open := range map[string]func(*testing.T) cache.Store{
		"memory": func(*testing.T) cache.Store { return cache.NewMemory(1 << 20) },
		"disk":   func(t *testing.T) cache.Store { return cache.Disk{Dir: t.TempDir(), Size: 1 << 20} },
		"redis":  func(t *testing.T) cache.Store { return connect(t, redistest.New(t).URL, 0) },
	} {
		open := open
		t.Run(name, func(t *testing.T) {
			store, key := open(t), cache.Key("test", "a")
			store.Set(ctx, key, []byte("old"), time.Hour)
			store.Set(ctx, key, []byte("new\x00\xff"), time.Hour)
			value, _ := store.Get(ctx, key)
			assert.Equal(t, "new\x00\xff", string(value))
			store.Delete(ctx, key)
			assert.False(t, has(store, "a"))

			store.Set(ctx, key, []byte("brief"), time.Millisecond)
			assert.Eventually(t, func() bool { return !has(store, "a") }, 5*time.Second, time.Millisecond)
		})
	}
}

func TestStoresStayWithinTheirBytes(t *testing.T) {
	for _, store := range []cache.Store{cache.NewMemory(35000), cache.Disk{Dir: t.TempDir(), Size: 35000}} {
		for i := 0; i < 5; i++ {
			store.Set(ctx, cache.Key("test", strconv.Itoa(i)), make([]byte, 10000), time.Duration(i+1)*time.Hour)
		}
		store.Set(ctx, cache.Key("test", "huge"), make([]byte, 40000), time.Hour)
		for name, want := range map[string]bool{"0": false, "1": false, "2": true, "3": true, "4": true, "huge": false} {
			assert.Equal(t, want, has(store, name), name)
		}
	}
}

func TestDiskIsPrivateAndLeavesOtherFilesAlone(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	store, key := cache.Disk{Dir: dir, Size: 10}, cache.Key("test", "a")
	store.Set(ctx, key, []byte("secret"), time.Hour)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "notes.txt"), make([]byte, 100), 0o600))
	store.Set(ctx, key, []byte("secret"), time.Hour)
	assert.FileExists(t, filepath.Join(dir, "notes.txt"))
	for _, path := range []string{dir, filepath.Join(dir, key)} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.True(t, info.Mode().Perm()&0o077 == 0 || runtime.GOOS == "windows", path)
	}
}

func TestRedisLockGivesTurnsAndAnOutageBlocksNobody(t *testing.T) {
	server := redistest.New(t)
	one, other := connect(t, server.URL, 1<<20), connect(t, server.URL, 1<<20)
	unlock, err := one.Lock(ctx, "job")
	require.NoError(t, err)
	brief, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
	defer cancel()
	_, err = other.Lock(brief, "job")
	require.Error(t, err)
	unlock()
	unlock, err = other.Lock(ctx, "job")
	require.NoError(t, err)
	defer unlock()

	one.Set(ctx, cache.Key("test", "a"), []byte("kept"), time.Hour)
	server.Stop()
	assert.True(t, has(one, "a"))
	assert.False(t, has(other, "a"))
	unlock, err = one.Lock(ctx, "job")
	require.NoError(t, err)
	unlock()
}

func TestABadRedisURLDoesNotShowItsPassword(t *testing.T) {
	_, err := cache.NewRedis("redis://:hunter2@host:port", nil, nil)
	require.Error(t, err)
	assert.NotContains(t, err.Error()+apperr.From(err).Hint, "hunter2")
}
