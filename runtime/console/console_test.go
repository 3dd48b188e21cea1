package console

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"größe 石 \"a\"":    "größe 石 \"a\"",
		"a\x1b[2Jb":        `a\x1b[2Jb`,
		"a\r\nb":           `a\r\nb`,
		"\xff\u009b\u202e": `\xff\u009b\u202e`,
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
	if got, want := SafeLines("a\n\tb\a"), "a\n\tb\\a"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPaintAndWidth(t *testing.T) {
	if got := Detect(new(bytes.Buffer)).Paint("a", Red); got != "a" {
		t.Errorf("got %q for a pipe, want no colour", got)
	}
	painted := Screen{Color: true}.Paint("石e\u0301", Red, Bold)
	if !strings.HasPrefix(painted, "\x1b[31;1m") {
		t.Errorf("got %q, want bold red", painted)
	}
	if got, want := PadLeft(painted, 5), "  "+painted; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{
		"":                           0,
		"a\x1b[38;2;1;2;3m▀\x1b[0mb": 3,
		"a\x1b[31":                   1,
		"👩\u200d🌾":                   2,
	} {
		if got := Width(text); got != want {
			t.Errorf("Width(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	got, want := Wrap("one two\nthree unbreakable x", 7), []string{"one two", "three", "unbreakable", "x"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExcerpt(t *testing.T) {
	source, caret := Excerpt("\t石 = x\r\n", 6)
	if source != "    石 = x" || caret != "         ^" {
		t.Errorf("got\n%s\n%s", source, caret)
	}
	source, caret = Excerpt(strings.Repeat("a", 5000)+"!"+strings.Repeat("b", 5000), 5001)
	if len(source) > 200 || source[len(caret)-1] != '!' {
		t.Errorf("got\n%s\n%s", source, caret)
	}
}
