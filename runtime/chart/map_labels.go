package chart

import (
	"image"
	"slices"
)

// drawLabels writes the names of keys on the regions that have room for them, since dozens
// of colours are slow to look up in a legend. The widest regions choose their places first.
func (m Map) drawLabels(page *image.RGBA, frame image.Rectangle, zoom int) {
	const (
		narrowest = 14  // pixels from a label's middle to the edge of its region
		apart     = 260 // pixels between two labels of one kind
	)
	names, widths := map[rune]string{}, map[rune]int{}
	for _, key := range m.Keys {
		names[key.Letter] = key.Name
		widths[key.Letter] = textWidth(key.Name)
	}
	depths := m.depths()
	byDepth := make([][]int, m.Side+1)
	for i, depth := range depths {
		if depth*zoom >= narrowest && names[m.Spots[i].Letter] != "" {
			byDepth[depth] = append(byDepth[depth], i)
		}
	}
	slices.Reverse(byDepth)
	inner := slices.Concat(byDepth...)

	var taken []image.Rectangle
	takenBy := map[rune][]image.Rectangle{}
	for _, i := range inner {
		kind := m.Spots[i].Letter
		middle := m.square(i, frame, zoom).Min.Add(image.Pt(zoom/2, zoom/2))
		width := widths[kind]
		box := image.Rect(0, 0, width, line).Add(middle).Sub(image.Pt(width/2, line/2))
		isCrowded := slices.ContainsFunc(takenBy[kind], box.Inset(-apart).Overlaps) || slices.ContainsFunc(taken, box.Inset(-letter/2).Overlaps)
		if isCrowded || !box.In(frame.Inset(2)) || !m.liesOn(kind, box.Sub(frame.Min), zoom) {
			continue
		}
		taken = append(taken, box)
		takenBy[kind] = append(takenBy[kind], box)
		text, halo := ink, Blend(m.Spots[i].Color, paper, 1, 2)
		if isDark(m.Spots[i].Color) {
			text, halo = paper, Blend(m.Spots[i].Color, ink, 1, 2)
		}
		for around := range 9 {
			write(page, box.Min.X+around%3-1, box.Min.Y+around/3-1, names[kind], halo)
		}
		write(page, box.Min.X, box.Min.Y, names[kind], text)
	}
}

// liesOn reports whether at least half of a label's length is over spots of its own kind.
func (m Map) liesOn(kind rune, box image.Rectangle, zoom int) bool {
	row := m.Spots[(box.Min.Y+line/2)/zoom*m.Side:]
	own := 0
	for x := box.Min.X; x < box.Max.X; x++ {
		if row[x/zoom].Letter == kind {
			own++
		}
	}
	return 2*own >= box.Dx()
}

// depths returns how many steps each spot is from one of another kind, or from beyond the map.
// One sweep finds the way out to the north and the west, and one back finds the other two.
func (m Map) depths() []int {
	depths := make([]int, len(m.Spots))
	beside := func(i, dx, dz int) int {
		x, z := i%m.Side+dx, i/m.Side+dz
		if min(x, z) < 0 || max(x, z) >= m.Side || m.Spots[z*m.Side+x].Letter != m.Spots[i].Letter {
			return 0
		}
		return depths[z*m.Side+x]
	}
	for i := range depths {
		depths[i] = 1 + min(beside(i, -1, 0), beside(i, 0, -1))
	}
	for i := range slices.Backward(depths) {
		depths[i] = min(depths[i], 1+beside(i, 1, 0), 1+beside(i, 0, 1))
	}
	return depths
}
