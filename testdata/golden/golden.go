// Package golden compares generated text with the copy in the repository.
// With -update, a test rewrites that copy instead.
package golden

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the expected output and the generated files")

const howToUpdate = "go test ./cmd/hzsh ./lang/builtins ./lang/startest -run 'Surface|Reference|ParityPage' -update"

// Updating reports whether -update was given.
func Updating() bool { return *update }

// File checks that the file at path holds text.
func File(t *testing.T, path, text string) {
	t.Helper()
	if recorded(t, path, text) != text {
		t.Errorf("%s is stale: run %s", path, howToUpdate)
	}
}

// Surface checks that the file at path records exactly the given promises,
// one on each line.
func Surface(t *testing.T, path string, promises []string) {
	t.Helper()
	slices.Sort(promises)
	promises = slices.Compact(promises)
	lines := strings.FieldsFunc(recorded(t, path, strings.Join(promises, "\n")+"\n"), func(r rune) bool { return r == '\n' })
	slices.Sort(lines)
	if gone := without(lines, promises); gone != "" {
		t.Errorf("these lines of %s are gone or changed, which breaks users:\n%s", path, gone)
	}
	if added := without(promises, lines); added != "" {
		t.Errorf("%s lacks these lines; to promise them for good, run %s\n%s", path, howToUpdate, added)
	}
}

// without returns the first few of lines that the sorted others lack.
func without(lines, others []string) string {
	const most = 20
	var missing []string
	for _, line := range lines {
		if _, found := slices.BinarySearch(others, line); !found {
			missing = append(missing, line)
		}
	}
	if len(missing) > most {
		missing = append(missing[:most], "...")
	}
	return strings.Join(missing, "\n")
}

// recorded returns the file's text, or nothing if it is missing. When
// updating, it first writes text there.
func recorded(t *testing.T, path, text string) string {
	t.Helper()
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil && !os.IsNotExist(err) {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
