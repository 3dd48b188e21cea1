package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
)

// A reader follows one page of the manual, in a folder of their own.
type reader struct {
	folder string
	env    []string
}

var copyOfReference = regexp.MustCompile(`(?m)^<!-- test: copy (\S+) to (\S+) -->$`)

func newReader(t *testing.T, page string) reader {
	text := readPage(t, page)
	vanilla := "none"
	if !strings.Contains(text, "\n<!-- test: without game data -->\n") {
		vanilla = reference.Path(t, "vanilla/26.3")
	}
	r := reader{folder: t.TempDir(), env: append(isolated(t.TempDir()), "HZSH_VANILLA="+vanilla)}
	if err := os.CopyFS(r.path("examples"), os.DirFS(filepath.Join(repository, "examples"))); err != nil {
		t.Fatal(err)
	}
	for _, match := range copyOfReference.FindAllStringSubmatch(text, -1) {
		if err := os.CopyFS(r.path(match[2]), os.DirFS(reference.Path(t, match[1]))); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func (r reader) path(name string) string {
	return filepath.Join(r.folder, filepath.FromSlash(name))
}

// An example is one thing that a page has its reader do. It prints as the page shows it.
type example interface {
	fmt.Stringer
	try(reader) error
}

type savedFile struct{ path, text string }

func (f savedFile) String() string { return f.text }

func (f savedFile) try(r reader) error {
	path := r.path(f.path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(f.text), 0o666)
}

type starlarkBlock struct{ code, output string }

func (s starlarkBlock) String() string { return s.code }

func (s starlarkBlock) try(r reader) error {
	verb, name := "run", "example.star"
	if strings.Contains(s.code, "def test_") {
		verb, name = "test", "example_test.star"
	}
	file := savedFile{name, s.code}
	if err := file.try(r); err != nil {
		return err
	}
	defer os.Remove(r.path(name)) // or a later "hzsh test" would find it
	return typedCommand{code: "hzsh " + verb + " " + name, output: s.output}.try(r)
}

type typedCommand struct {
	code     string
	output   string
	exitCode int
}

func (c typedCommand) String() string { return c.code }

func (c typedCommand) try(r reader) error {
	output, exitCode, err := r.run(c.code)
	if err != nil {
		return err
	}
	if exitCode != c.exitCode {
		return fmt.Errorf("got exit code %d, want %d:\n%s", exitCode, c.exitCode, output)
	}
	if line := firstMissing(c.output, filepath.ToSlash(string(output))); line != "" {
		return fmt.Errorf("want the line %q, in its place in:\n%s", line, output)
	}
	return nil
}

var shellWord = regexp.MustCompile(`'[^']*'|\S+`)

// run does a command line's work without a shell, so that the pages are tested on Windows too.
func (r reader) run(line string) (output []byte, exitCode int, err error) {
	words := shellWord.FindAllString(line, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, "'")
	}
	switch {
	case words[0] == "cat" && len(words) == 2:
		output, err = os.ReadFile(r.path(words[1]))
		return output, 0, err
	case words[0] == "cp" && len(words) == 4 && words[1] == "-r":
		return nil, 0, os.CopyFS(r.path(words[3]), os.DirFS(r.path(words[2])))
	case words[0] != "hzsh" || slices.Contains(words, "fetch"):
		return nil, 0, errors.New("a console block holds only cat, cp -r, and commands of hzsh that use no network")
	}
	cmd := exec.Command("hzsh", words[1:]...)
	cmd.Dir, cmd.Env = r.folder, r.env
	output, err = cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return nil, 0, err
	}
	return output, cmd.ProcessState.ExitCode(), nil
}

// firstMissing returns the first shown line that output does not have in that order, or "".
func firstMissing(shown, output string) string {
	rest := strings.Split(output, "\n")
	for line := range strings.Lines(shown) {
		line = strings.TrimRight(line, " \n")
		if line == "" || strings.TrimSpace(line) == "..." {
			continue
		}
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*") + " *$")
		i := slices.IndexFunc(rest, pattern.MatchString)
		if i < 0 {
			return line
		}
		rest = rest[i+1:]
	}
	return ""
}
