package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"hzsh/testdata/golden"
)

const repository = "../.."

// TestManualExamples follows each page as a reader would: it does the examples in
// order, in a folder that holds a copy of examples/. These blocks are examples:
//
//	python          A script, or a file of tests if it defines any. A text block right after it shows its output.
//	console         Commands after "$ ", each with its output. One that fails is followed by "$ echo $?".
//	                Besides hzsh there are "cat FILE" and "cp -r FOLDER COPY".
//	diff            An edit to the file that its "--- PATH" and "+++ PATH" lines name. See applyEdit.
//	json file=PATH  A file to save, in any language. It is not run. Markdown hides the PATH,
//	                so the text above the block must give it too.
//
// Output may leave out lines, and "..." stands for any text. Two comments, each
// on a line of its own, say what a page starts from:
//
//	<!-- test: copy packs/better-trees to trees -->   a folder of the reference data
//	<!-- test: without game data -->                  the page promises to need none
//
// With -update, each picture in docs/images that a page's examples make is replaced by theirs.
func TestManualExamples(t *testing.T) {
	for _, page := range pages(t, "README.md", "docs/*.md") {
		examples := examplesIn(t, page)
		if len(examples) == 0 {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			reader := newReader(t, page)
			for _, e := range examples {
				if err := e.try(reader); err != nil {
					t.Errorf("%s\n%v", e, err)
				}
			}
			if golden.Updating() {
				updatePictures(t, page, reader.folder)
			}
		})
	}
}

// fence matches a block's first line, its body, and the body of a text block that follows it.
var fence = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?")

func examplesIn(t *testing.T, page string) []example {
	var examples []example
	text := readPage(t, page)
	for _, block := range fence.FindAllStringSubmatch(text, -1) {
		language, path, isFile := strings.Cut(block[1], " file=")
		body, output := block[2], block[3]
		above, _, _ := strings.Cut(text, block[0])
		switch {
		case isFile:
			if !strings.Contains(above, filepath.Base(path)+"`") {
				t.Errorf("%s: the text above a block does not tell the reader to save it as `%s`", page, path)
			}
			examples = append(examples, savedFile{path, body})
		case language == "diff":
			examples = append(examples, fileEdit(body))
		case language == "python":
			examples = append(examples, starlarkBlock{body, output})
		case language == "console":
			for _, c := range commandsIn(body) {
				examples = append(examples, c)
			}
		}
	}
	return examples
}

var prompt = regexp.MustCompile(`(?m)^\$ `)

func commandsIn(transcript string) []typedCommand {
	var commands []typedCommand
	for _, entry := range prompt.Split(transcript, -1)[1:] {
		line, output, _ := strings.Cut(entry, "\n")
		if code, err := strconv.Atoi(strings.TrimSpace(output)); err == nil && line == "echo $?" {
			commands[len(commands)-1].exitCode = code
			continue
		}
		commands = append(commands, typedCommand{code: line, output: output})
	}
	return commands
}

var shownPicture = regexp.MustCompile(`\]\((?:docs/)?images/([^)]+)\)`)

// updatePictures copies the pictures that a page shows from the folder in which its examples ran.
func updatePictures(t *testing.T, page, folder string) {
	for _, match := range shownPicture.FindAllStringSubmatch(readPage(t, page), -1) {
		picture, err := os.ReadFile(filepath.Join(folder, match[1]))
		if os.IsNotExist(err) {
			continue // a screenshot, which no example makes
		}
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(repository, "docs", "images", match[1]), picture, 0o666); err != nil {
			t.Fatal(err)
		}
	}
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

func readPage(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
