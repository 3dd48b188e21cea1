package diskcache

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"hzsh/worldgen/generator"
)

const (
	mebibyte     = 1 << 20
	defaultLimit = 512 * mebibyte
	variable     = "HZSH_CACHE"
)

// Limit returns the bytes that the cache may take: HZSH_CACHE mebibytes if that is set, and 0 if it is off.
func Limit() (int64, error) {
	switch text := os.Getenv(variable); text {
	case "":
		return defaultLimit, nil
	case "off":
		return 0, nil
	default:
		n, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			return 0, fmt.Errorf("%s: got %q, want a number of MiB, or off", variable, text)
		}
		return int64(n) * mebibyte, nil
	}
}

// ForUser returns the cache in the user's own cache folder, or nil if there can be none.
func ForUser(limit int64) generator.Store {
	folder, err := os.UserCacheDir()
	if err != nil || limit == 0 {
		return nil
	}
	path, err := os.Executable()
	if err != nil {
		return nil
	}
	// It is opened now, since another build may take its place before it is first read.
	program, err := os.Open(path)
	if err != nil {
		return nil
	}
	return Open(filepath.Join(folder, "hzsh", "terrain"), limit, sync.OnceValue(func() []byte { return hashOf(program) }))
}

// hashOf reads and closes a file. It returns nil if it cannot.
func hashOf(file *os.File) []byte {
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil
	}
	return hash.Sum(nil)
}
