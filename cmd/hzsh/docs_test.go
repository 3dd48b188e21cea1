package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hzsh/testdata/reference"
)

const repository = "../.."

// withoutGameData lists the pages that promise to need none.
var withoutGameData = []string{"guide.md", "language.md"}

// TestManualExamples runs the examples of each page in order, in a folder that
// holds a copy of examples/. The output that they show is pinned.
//
//	python    a script, or a file of tests if it defines any; a text block right after it shows its output
//	console   commands after "$ ", each with its output; one that fails is followed by "$ echo $?"
//
// Output may leave out lines, and "..." stands for any text.
func TestManualExamples(t *testing.T) {
	for _, page := range pages(t, "README.md", "docs/*.md") {
		examples := examplesIn(readPage(t, page))
		if len(examples) == 0 {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			reader := newReader(t, page)
			for _, e := range examples {
				if err := reader.try(e); err != nil {
					t.Errorf("%s\n%v", e.code, err)
				}
			}
		})
	}
}

type example struct {
	script   bool // code is Starlark, and not a command
	code     string
	output   string
	exitCode int
}

var (
	fence     = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?")
	prompt    = regexp.MustCompile(`(?m)^\$ `)
	shellWord = regexp.MustCompile(`'[^']*'|\S+`)
)

func examplesIn(page string) []example {
	var examples []example
	for _, block := range fence.FindAllStringSubmatch(page, -1) {
		switch language, body := block[1], block[2]; language {
		case "python":
			examples = append(examples, example{script: true, code: body, output: block[3]})
		case "console":
			examples = append(examples, commandsIn(body)...)
		}
	}
	return examples
}

func commandsIn(transcript string) []example {
	var commands []example
	for _, entry := range prompt.Split(transcript, -1)[1:] {
		line, output, _ := strings.Cut(entry, "\n")
		if code, err := strconv.Atoi(strings.TrimSpace(output)); err == nil && line == "echo $?" {
			commands[len(commands)-1].exitCode = code
			continue
		}
		commands = append(commands, example{code: line, output: output})
	}
	return commands
}

// A reader follows one page.
type reader struct {
	folder string
	env    []string
}

func newReader(t *testing.T, page string) reader {
	vanilla := "none"
	if !slices.Contains(withoutGameData, filepath.Base(page)) {
		var err error
		if vanilla, err = filepath.Abs(reference.Path(t, "vanilla/26.3")); err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(repository, "examples"))); err != nil {
		t.Fatal(err)
	}
	return reader{folder, append(isolated(t.TempDir()), "HZSH_VANILLA="+vanilla)}
}

func (r reader) try(e example) error {
	args, err := r.arguments(e)
	if err != nil {
		return err
	}
	cmd := exec.Command("hzsh", args...)
	cmd.Dir, cmd.Env = r.folder, r.env
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return err
	}
	if code := cmd.ProcessState.ExitCode(); code != e.exitCode {
		return fmt.Errorf("got exit code %d, want %d:\n%s", code, e.exitCode, output)
	}
	if line := firstMissing(e.output, filepath.ToSlash(string(output))); line != "" {
		return fmt.Errorf("want the line %q, in its place in:\n%s", line, output)
	}
	return nil
}

// arguments returns what hzsh is given to run an example. It saves a script first.
func (r reader) arguments(e example) ([]string, error) {
	if e.script {
		command, file := "run", "example.star"
		if strings.Contains(e.code, "def test_") {
			command, file = "test", "example_test.star"
		}
		return []string{command, file}, os.WriteFile(filepath.Join(r.folder, file), []byte(e.code), 0o644)
	}
	words := shellWord.FindAllString(e.code, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, "'")
	}
	if words[0] != "hzsh" || slices.Contains(words, "fetch") {
		return nil, errors.New("a console block holds only commands of hzsh that use no network")
	}
	return words[1:], nil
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

var (
	link        = regexp.MustCompile(`\]\(([^):]+)\)`) // with a colon it is not relative
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestManualLinks(t *testing.T) {
	for _, page := range pages(t, "README.md", "docs/*.md", "docs/reference/*.md") {
		text := codeSpan.ReplaceAllString(prose(t, page), "")
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			path, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s: no heading for the link %s", page, match[1])
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := readPage(t, filepath.Join(repository, "README.md"))
	for _, page := range pages(t, "docs/*.md") {
		if name := filepath.Base(page); !strings.Contains(readme, "](docs/"+name+") |") {
			t.Errorf("the README's table has no row for %s", name)
		}
	}
}

// anchors names a page's headings as GitHub does.
func anchors(t *testing.T, page string) []string {
	var names []string
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		name := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func pages(t *testing.T, patterns ...string) []string {
	var paths []string
	for _, pattern := range patterns {
		matches, err := filepath.Glob(filepath.Join(repository, pattern))
		if len(matches) == 0 {
			t.Fatalf("no page matches %s (%v)", pattern, err)
		}
		paths = append(paths, matches...)
	}
	return paths
}

func prose(t *testing.T, page string) string {
	return fence.ReplaceAllString(readPage(t, page), "")
}

func readPage(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
