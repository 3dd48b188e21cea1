package console

import "strings"

// Table lays out rows under a heading, after a blank line. Align has a letter
// for each column: l or r.
func (s Screen) Table(align string, rows [][]string) string {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(cell))
		}
	}
	var text strings.Builder
	for n, row := range rows {
		line := ""
		for i, cell := range row {
			if align[i] == 'r' {
				cell = PadLeft(cell, widths[i])
			}
			line += "  " + PadRight(cell, widths[i])
		}
		line = strings.TrimRight(line, " ")
		if n == 0 {
			line = "\n" + s.Paint(line, Faint)
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}
