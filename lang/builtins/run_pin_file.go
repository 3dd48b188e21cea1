package builtins

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"

	"hzsh/lang/interp"
)

// A testFile is a file of tests as it stands, which is empty if it is new.
type testFile struct {
	path   string
	text   string // as a script is read
	stored []byte
}

func (s *Session) openTestFile(path string) (testFile, error) {
	if !strings.HasSuffix(path, TestFileSuffix) {
		return testFile{}, fmt.Errorf("got %s, want a name that ends in %s, so that hzsh test finds it", path, TestFileSuffix)
	}
	script, err := interp.ReadScript(s.workspace.Host(), path)
	if errors.Is(err, fs.ErrNotExist) {
		return testFile{path: path}, nil
	}
	if err != nil {
		return testFile{}, err
	}
	if mistakes := s.env.newSession(Config{}).Mistakes(script); len(mistakes) > 0 {
		return testFile{}, errors.New(mistakes[0].Error()) // as text, so that the call keeps its own place
	}
	stored, err := fs.ReadFile(s.workspace.Host(), path)
	if err != nil {
		return testFile{}, interp.CannotRead(path, err)
	}
	if !utf8.Valid(stored) {
		return testFile{}, fmt.Errorf("%s is not saved as UTF-8, so nothing can be added to it", path)
	}
	return testFile{path, script.Source, stored}, nil
}

// gap returns the line breaks that it takes to leave a blank line after the file's text.
func (f testFile) gap() string {
	switch {
	case f.text == "" || strings.HasSuffix(f.text, "\n\n"):
		return ""
	case strings.HasSuffix(f.text, "\n"):
		return "\n"
	}
	return "\n\n"
}

// bytesWith returns the file as it is, followed by a function with the same line endings.
func (f testFile) bytesWith(function string) []byte {
	added := f.gap() + function
	if bytes.Contains(f.stored, []byte("\r\n")) {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	return slices.Concat(f.stored, []byte(added))
}

var notInNames = regexp.MustCompile(`[^\pL\pN]+`)

// freeName returns a function's name for the given name, or without one for a subject.
func (f testFile) freeName(given, subject string) (string, error) {
	words := strings.Trim(notInNames.ReplaceAllString(cmp.Or(given, subject), "_"), "_")
	stem := "test_" + strings.TrimPrefix(words, "test_")
	name := stem
	for n := 2; f.uses(name); n++ {
		if given != "" {
			return "", fmt.Errorf("%s has a test named %s already; give another name, or delete that test", f.path, name)
		}
		name = stem + "_" + strconv.Itoa(n)
	}
	return name, nil
}

// uses reports whether the file's code has a name anywhere. An assignment makes a test as well as a def does.
func (f testFile) uses(name string) bool {
	file, _ := interp.Parse(f.path, f.text) // as it did when it was opened
	return interp.HasName(file, func(id *syntax.Ident) bool { return id.Name == name })
}
