package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A fileEdit is the body of a diff block in the manual.
type fileEdit string

func (e fileEdit) String() string { return string(e) }

var editHeader = regexp.MustCompile(`^--- .+\n\+\+\+ (.+)\n`)

func (e fileEdit) try(r reader) error {
	header := editHeader.FindStringSubmatch(string(e))
	if header == nil {
		return errors.New(`a diff block starts with the lines "--- PATH" and "+++ PATH"`)
	}
	path := r.path(header[1])
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	edited, err := applyEdit(string(text), strings.TrimPrefix(string(e), header[0]))
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(edited), 0o666)
}

var hunkStart = regexp.MustCompile(`(?m)^@@.*\n`)

// applyEdit applies the hunks of a unified diff, which lines that start with "@@" divide.
// A reader has no line numbers to go by, so the old lines of a hunk must stand in
// exactly one place. They are found whatever their indentation.
func applyEdit(text, diff string) (string, error) {
	lines := strings.Split(text, "\n")
	for _, hunk := range hunkStart.Split(diff, -1) {
		if hunk == "" {
			continue
		}
		var before, after []string
		for line := range strings.Lines(hunk) {
			mark, content := line[0], strings.TrimSuffix(line[1:], "\n")
			if mark != '+' {
				before = append(before, content)
			}
			if mark != '-' {
				after = append(after, content)
			}
		}
		places := placesOf(before, lines)
		if len(places) != 1 {
			return "", fmt.Errorf("got %d places with the lines %q, want 1", len(places), before)
		}
		lines = slices.Replace(lines, places[0], places[0]+len(before), after...)
	}
	return strings.Join(lines, "\n"), nil
}

// placesOf returns each index in lines at which wanted starts.
func placesOf(wanted, lines []string) []int {
	same := func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
	var places []int
	for i := 0; i+len(wanted) <= len(lines); i++ {
		if slices.EqualFunc(wanted, lines[i:i+len(wanted)], same) {
			places = append(places, i)
		}
	}
	return places
}

func TestAnEditInTheManualMustFitOnePlace(t *testing.T) {
	const text = "a\n  x\nb\n  x\n"
	for _, c := range []struct{ diff, want, wantErr string }{
		{diff: " b\n-x\n+y\n", want: "a\n  x\nb\ny\n"},
		{diff: "@@\n-a\n@@\n b\n+c\n", want: "  x\nb\nc\n  x\n"},
		{diff: "-x\n+y\n", wantErr: "got 2 places"},
		{diff: "-z\n+y\n", wantErr: "got 0 places"},
	} {
		got, err := applyEdit(text, c.diff)
		if got != c.want || !strings.Contains(fmt.Sprint(err), c.wantErr) {
			t.Errorf("%q: got %q and %v, want %q and %q", c.diff, got, err, c.want, c.wantErr)
		}
	}
}
