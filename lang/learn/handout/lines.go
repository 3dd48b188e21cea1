package handout

import (
	"regexp"
	"strconv"
	"strings"

	"hzsh/lang/prompt"
	"hzsh/runtime/console"
)

// A span is a run of text that is all set in one way.
type span struct {
	Text   string
	Class  string // in a line: the classes of page.css that stand for its colours
	IsCode bool   // in prose
}

// A line is one line of code or of output.
type line []span

// sentenceEnd matches a line that ends in four words or more, with one space between each and the next.
var sentenceEnd = regexp.MustCompile(`(\S*[\pL\pN]\S* ){3}\S+$`)

// Wraps reports whether a narrow page may break the line. A row of figures or of a drawing must stay whole.
func (l line) Wraps() bool {
	var text strings.Builder
	for _, s := range l {
		text.WriteString(s.Text)
	}
	return sentenceEnd.MatchString(text.String())
}

// classes has the class in page.css for each style of a terminal's.
var classes = map[console.Style]string{
	console.Bold:    "bold",
	console.Faint:   "faint",
	console.Red:     "red",
	console.Green:   "green",
	console.Yellow:  "yellow",
	console.Blue:    "blue",
	console.Magenta: "magenta",
	console.Cyan:    "cyan",
}

// piece matches a terminal's colour code, a line break, or the text between those.
var piece = regexp.MustCompile("\x1b\\[([0-9;]*)m|\n|[^\x1b\n]+")

func codeLines(source string) []line {
	return linesOf(prompt.Highlight(console.SafeLines(source), screen))
}

// linesOf cuts up text that has a terminal's colours. Screen.Paint never nests them, so each code replaces the last.
func linesOf(text string) []line {
	lines := []line{nil}
	class := ""
	for _, match := range piece.FindAllStringSubmatch(text, -1) {
		switch whole, codes := match[0], match[1]; whole[0] {
		case '\x1b':
			class = classOf(codes)
		case '\n':
			lines = append(lines, nil)
		default:
			last := len(lines) - 1
			lines[last] = append(lines[last], span{Text: whole, Class: class})
		}
	}
	return lines
}

// classOf returns the classes for codes such as "1;32". Any code that is no style ends all styles.
func classOf(codes string) string {
	var names []string
	for code := range strings.SplitSeq(codes, ";") {
		number, err := strconv.ParseUint(code, 10, 8)
		name, isStyle := classes[console.Style(number)]
		if err != nil || !isStyle {
			return ""
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}
