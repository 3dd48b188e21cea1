// Package reference lets tests find the data that cannot ship with hzsh: the
// game's own files, and what others recorded from it.
package reference

import (
	"os"
	"path/filepath"
	"testing"
)

const variable = "HZSH_REFERENCE"

// Path returns the absolute path of name inside the folder that HZSH_REFERENCE
// names. It skips the test when the variable is not set.
func Path(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv(variable)
	if root == "" {
		t.Skip(variable + " is not set: this test needs the game's data or recordings of it")
	}
	path, err := filepath.Abs(filepath.Join(root, filepath.FromSlash(name)))
	if err != nil {
		t.Fatal(err)
	}
	return path
}
