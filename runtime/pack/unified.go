package pack

import (
	"fmt"
	"slices"
	"strings"
)

// This file is a line diff by Myers's greedy method. One that anchors on unique lines would
// not do: a dimension lists thousands of climates, and next to none of its lines is unique.

const (
	diffContext = 3    // unchanged lines around a change
	maxDistance = 1024 // edits that one search looks ahead, which bounds its time and memory
)

// unified returns the hunks of a unified diff between two texts.
func unified(old, new string) string {
	lines := diffLines(slices.Collect(strings.Lines(old)), slices.Collect(strings.Lines(new)))
	shown := make([]bool, len(lines))
	for i, line := range lines {
		for j := max(0, i-diffContext); line[0] != ' ' && j <= min(len(lines)-1, i+diffContext); j++ {
			shown[j] = true
		}
	}
	var text strings.Builder
	oldBefore, newBefore := 0, 0
	for start, end := 0, 0; start < len(lines); start = end {
		oldCount, newCount := 0, 0
		for ; end < len(lines) && shown[end] == shown[start]; end++ {
			if lines[end][0] != '+' {
				oldCount++
			}
			if lines[end][0] != '-' {
				newCount++
			}
		}
		if shown[start] {
			// An empty range is named by the line before it.
			fmt.Fprintf(&text, "@@ -%d,%d +%d,%d @@\n", oldBefore+min(oldCount, 1), oldCount, newBefore+min(newCount, 1), newCount)
			writeLines(&text, lines[start:end])
		}
		oldBefore += oldCount
		newBefore += newCount
	}
	return text.String()
}

func writeLines(text *strings.Builder, lines []string) {
	for _, line := range lines {
		text.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			text.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// diffLines returns the lines of both texts, each after its mark: ' ', '-' or '+'.
func diffLines(a, b []string) (marked []string) {
	for len(a) > 0 && len(b) > 0 {
		for _, mark := range shortestEdit(a, b) {
			if mark == '+' {
				marked = append(marked, "+"+b[0])
			} else {
				marked = append(marked, string(mark)+a[0])
				a = a[1:]
			}
			if mark != '-' {
				b = b[1:]
			}
		}
	}
	for _, line := range a {
		marked = append(marked, "-"+line)
	}
	for _, line := range b {
		marked = append(marked, "+"+line)
	}
	return marked
}

// An editPath is some edits, each followed by the lines that then match.
type editPath struct {
	before *editPath
	mark   byte // of the last edit; 0 if there is none
	same   int  // lines after it
	x, y   int  // the lines of a and of b that it has used up
}

// shortestEdit returns the marks that turn a into b. If that takes more than maxDistance
// edits, it returns those of the path that gets furthest.
func shortestEdit(a, b []string) (marks []byte) {
	extend := func(p editPath) *editPath {
		for p.x < len(a) && p.y < len(b) && a[p.x] == b[p.y] {
			p.x++
			p.y++
			p.same++
		}
		return &p
	}
	best := extend(editPath{})
	paths := []*editPath{best} // the furthest with each number of removals; nil where there is none
	for len(paths) <= maxDistance && best.x+best.y < len(a)+len(b) {
		longer := make([]*editPath, len(paths)+1)
		for removals := range longer {
			var step editPath
			if removals > 0 && paths[removals-1] != nil && paths[removals-1].x < len(a) {
				from := paths[removals-1]
				step = editPath{before: from, mark: '-', x: from.x + 1, y: from.y}
			}
			if removals < len(paths) && paths[removals] != nil && paths[removals].y < len(b) && paths[removals].x >= step.x {
				from := paths[removals]
				step = editPath{before: from, mark: '+', x: from.x, y: from.y + 1}
			}
			if step.before == nil {
				continue
			}
			longer[removals] = extend(step)
			if p := longer[removals]; p.x+p.y > best.x+best.y {
				best = p
			}
		}
		paths = longer
	}
	for p := best; p != nil; p = p.before {
		marks = append(marks, strings.Repeat(" ", p.same)...)
		if p.mark != 0 {
			marks = append(marks, p.mark)
		}
	}
	slices.Reverse(marks)
	return marks
}
