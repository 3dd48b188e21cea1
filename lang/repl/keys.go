package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chzyer/readline"

	"hzsh/lang/prompt"
	"hzsh/runtime/console"
)

// This file holds what readline calls as keys are pressed, on a goroutine of its own.

// beforeKey takes back the indentation that a line was given, if its first key shows that
// the user types their own. It does the same for Ctrl-D, which needs an empty line.
func (ed *editor) beforeKey(key rune) (_ rune, use bool) {
	if ed.offered && slices.Contains([]rune{' ', readline.CharTab, tabStandIn, readline.CharDelete}, key) {
		ed.lines.Operation.SetBuffer("")
	}
	ed.offered = false
	return key, true
}

// beginLine gives a new line the indentation that suits it.
func (ed *editor) beginLine() {
	indent := ""
	if pasting, waiting := ed.keys.ahead(); !pasting && !waiting { // pasted lines bring their own
		indent = prompt.Indent(ed.earlier)
	}
	ed.explained = ""
	ed.offered = indent != ""
	if ed.offered {
		ed.lines.Operation.SetBuffer(indent)
	}
}

// OnChange is called as a line begins, with no key, and then after each key. It may change the line.
func (ed *editor) OnChange(line []rune, cursor int, key rune) (_ []rune, _ int, changed bool) {
	switch key {
	case 0:
		ed.beginLine()
	case tabStandIn:
		if i := slices.Index(line, tabStandIn); i >= 0 {
			line[i] = '\t'
			return line, cursor, true
		}
	case readline.CharBackspace, readline.CharCtrlH:
		// In the margin, Backspace takes away the rest of a level too.
		if strings.Trim(string(line[:cursor]), " ") == "" {
			level := cursor - cursor%len(prompt.IndentStep)
			return slices.Delete(line, level, cursor), level, level != cursor
		}
	case ':', ' ':
		if aligned, ok := prompt.AlignBranch(ed.earlier, string(line)); ok && !ed.keys.pasting.Load() {
			return []rune(aligned), len(aligned), true
		}
	}
	return nil, 0, false
}

// Paint colours the line, without changing its width.
func (ed *editor) Paint(line []rune, _ int) []rune {
	screen := ed.screen()
	earlier := ed.earlier
	parts := strings.Split(strings.ReplaceAll(string(line), string(tabStandIn), " "), string(breakStandIn))
	for i, part := range parts {
		parts[i] = prompt.HighlightAfter(earlier, part, screen)
		earlier += part + "\n"
	}
	return []rune(strings.Join(parts, screen.Paint("↵", console.Faint)))
}

// Do answers Tab, with the endings of the word before the cursor and that word's length.
// At the start of a line it indents. Where an argument begins, the first Tab shows the call's parameters.
func (ed *editor) Do(line []rune, cursor int) (endings [][]rune, length int) {
	before := strings.ReplaceAll(string(line[:cursor]), string(breakStandIn), "\n")
	if strings.TrimSpace(before) == "" {
		return [][]rune{[]rune(prompt.IndentStep)}, 0
	}
	// A panic on this goroutine would leave the terminal raw.
	defer func() {
		if recover() != nil {
			endings = nil
		}
	}()
	if ed.showParameters(ed.earlier + before) {
		return nil, 0
	}
	word, candidates := prompt.Complete(ed.session, ed.earlier+before)
	for _, candidate := range prompt.Abridge(candidates, len(word)) {
		endings = append(endings, []rune(candidate[len(word):]))
	}
	return endings, len([]rune(word))
}

// showParameters writes those of the open call above the line, and reports whether it did.
func (ed *editor) showParameters(input string) bool {
	// While it lists candidates, readline asks for them again at every key.
	if input == ed.explained || ed.lines.Operation.IsInCompleteMode() {
		return false
	}
	table := prompt.Parameters(ed.session, input, ed.screen())
	if table == "" {
		return false
	}
	ed.explained = input
	fmt.Fprint(ed.lines, table)
	return true
}
