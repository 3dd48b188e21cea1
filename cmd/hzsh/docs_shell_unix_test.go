//go:build unix

package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var shellInput = regexp.MustCompile(`(?m)^>>> (.*\n(?:\.\.\..*\n)*)`)

// TestManualShellExamples types the pycon blocks of the shell's page at a terminal. Since "..." starts
// a further line of input there, "⋮" stands for lines of output that are left out.
func TestManualShellExamples(t *testing.T) {
	t.Parallel()
	page := filepath.Join(repository, "docs", "shell.md")
	reader := newReader(t, page)
	cmd := exec.Command("hzsh")
	cmd.Dir = reader.folder
	term := startOnTerminal(t, cmd, reader.env)
	term.expect(ready)
	for _, block := range fence.FindAllStringSubmatch(readPage(t, page), -1) {
		if block[1] != "pycon" {
			continue
		}
		outputs := shellInput.Split(block[2], -1)[1:]
		for i, input := range shellInput.FindAllStringSubmatch(block[2], -1) {
			lines := strings.Split(strings.TrimSuffix(input[1], "\n"), "\n...")
			for _, line := range lines[:len(lines)-1] {
				term.continued(strings.TrimSpace(line))
			}
			term.press(strings.TrimSpace(lines[len(lines)-1])+"\r", `\x1b\[\?2004l`)
			got := term.expect(ready)
			if missing := firstMissing(strings.ReplaceAll(outputs[i], "⋮", ""), got); missing != "" || outputs[i] == "" && strings.Contains(got, "\n") {
				t.Errorf("%s: got\n%s\nwant\n%s", lines[0], got, outputs[i])
			}
		}
	}
	for _, command := range []typedCommand{{code: "hzsh test birch_test.star", output: "1 passed, ..."}, {code: "hzsh run birch.star", output: "True"}} {
		if err := command.try(reader); err != nil {
			t.Errorf("%s: %v", command, err)
		}
	}
}
