package chart

import (
	"strings"

	"hzsh/runtime/console"
)

var (
	seriesStyles = []console.Style{console.Blue, console.Green, console.Yellow, console.Magenta}
	eighths      = []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	shades       = []string{"· ", "░░", "▒▒", "▓▓", "██"}
)

// Lines implements Chart.
func (b Bars) Lines(screen console.Screen) []string {
	const longestBar, figureWidth = 48, 9
	labels := []string{console.Safe(b.Axis)}
	for _, label := range b.Labels {
		labels = append(labels, console.Safe(label))
	}
	margin := widest(labels)
	columns, _ := screen.Size()
	length := min(max((columns-margin-3)/max(len(b.Series), 1)-figureWidth-3, 4), longestBar)

	lines := make([]string, len(labels))
	for i, label := range labels {
		lines[i] = "  " + screen.Paint(console.PadLeft(label, margin), console.Faint)
	}
	for n, s := range b.Series {
		width, most := margin+2+(n+1)*(length+figureWidth+3), peak(s.Values)
		lines[0] = console.PadRight(lines[0]+"  "+screen.Paint(console.Safe(s.Name), console.Faint), width)
		for i, v := range s.Values {
			steps := scaled(v, most, 8*length)
			bar := screen.Paint(strings.Repeat("█", steps/8)+eighths[steps%8], seriesStyles[n%len(seriesStyles)])
			lines[i+1] = console.PadRight(lines[i+1]+screen.Paint(" │", console.Faint)+bar+" "+figure(v), width)
		}
	}
	return trimmed(lines)
}

// Lines implements Chart.
func (h Heat) Lines(screen console.Screen) []string {
	most := h.peak()
	lines := []string{"  " + screen.Paint(console.Safe(h.Title), console.Faint)}
	for _, row := range h.Rows {
		var cells strings.Builder
		for _, v := range row {
			cells.WriteString(shades[scaled(v, most, len(shades)-1)])
		}
		lines = append(lines, "  "+screen.Paint(strings.TrimRight(cells.String(), " "), console.Yellow))
	}
	return append(lines, "  "+screen.Paint("· 0  ░▒▓█ "+Number(most), console.Faint))
}

// Text lays charts out from left to right, and starts a new row of them when
// the screen is full. Each row comes after a blank line.
func Text(screen console.Screen, charts ...Chart) string {
	columns, _ := screen.Size()
	var all, row []string
	for _, c := range charts {
		lines := c.Lines(screen)
		if row != nil && widest(row)+2+widest(lines) > columns {
			all = append(all, "")
			all = append(all, row...)
			row = nil
		}
		row = beside(row, lines)
	}
	return strings.Join(append(append(all, ""), row...), "\n") + "\n"
}

func beside(left, right []string) []string {
	if left == nil {
		return right
	}
	width := widest(left) + 2
	left = append(left, make([]string, max(len(right)-len(left), 0))...)
	for i, line := range right {
		left[i] = console.PadRight(left[i], width) + line
	}
	return left
}

func widest(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, console.Width(line))
	}
	return width
}

func trimmed(lines []string) []string {
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}
