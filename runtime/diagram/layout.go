package diagram

import (
	"image"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/codec"
)

// The most that a diagram may measure. On a slide of 16 by 9 that it fills, its text can still be read.
const (
	maxWidth  = 1440
	maxHeight = 810
)

// The measures of the parts.
const (
	letter    = 8
	line      = 18
	inset     = 10 // from a box's side to its text
	spacing   = 5  // above and below a box's heading, and its rows
	boxGap    = 12
	columnGap = 56
	margin    = 20
	footer    = line + boxGap
)

// A diagram is boxes that have their places.
type diagram struct {
	columns [][]*box
	size    image.Point
	leftOut int // the parts that did not fit
}

// layOut adds the boxes level by level, and each only if the whole then still fits.
func layOut(def codec.Definition) *diagram {
	d := &diagram{columns: [][]*box{{boxOf(def)}}}
	drawn := map[partKey]*box{}
	for i := 0; i < len(d.columns); i++ {
		for _, parent := range d.columns[i] {
			for _, r := range parent.rows {
				if r.open == nil {
					continue
				}
				r.target = drawn[r.key]
				if r.target == nil && !d.tryAdding(r, i+1) {
					d.leftOut++
				} else if r.key != (partKey{}) {
					drawn[r.key] = r.target
				}
			}
		}
	}
	d.place()
	return d
}

// tryAdding draws the part that a row stands for, if there is room.
func (d *diagram) tryAdding(r *row, column int) bool {
	r.target = r.open()
	r.target.column = column
	columns := slices.Clone(d.columns)
	if column == len(columns) {
		columns = append(columns, nil)
	}
	columns[column] = append(slices.Clip(columns[column]), r.target)
	if size := sizeOf(columns); size.X > maxWidth-2*margin || size.Y > maxHeight-2*margin-footer {
		r.target = nil
		return false
	}
	d.columns = columns
	return true
}

func sizeOf(columns [][]*box) image.Point {
	size := image.Pt(-columnGap, 0)
	for _, column := range columns {
		height := -boxGap
		for _, b := range column {
			height += b.height() + boxGap
		}
		size.X += widthOf(column) + columnGap
		size.Y = max(size.Y, height)
	}
	return size
}

func widthOf(column []*box) (width int) {
	for _, b := range column {
		width = max(width, b.width())
	}
	return width
}

func (b *box) width() int {
	letters := max(console.Width(b.title), console.Width(b.subtitle))
	for _, r := range b.rows {
		width := r.textColumn() + console.Width(b.shownText(r))
		if r.open != nil {
			width++ // for the mark at its end
		}
		letters = max(letters, width)
	}
	return letters*letter + 2*inset
}

// textColumn returns how many letters from the left the row's text starts.
func (r *row) textColumn() int {
	if r.label == "" {
		return 2 * r.indent
	}
	return 2*r.indent + console.Width(r.label) + 1
}

// hasEdge reports whether an edge leads from one of b's rows. One to a part that
// was drawn in another column than the next would have to cross boxes.
func (b *box) hasEdge(r *row) bool { return r.target != nil && r.target.column == b.column+1 }

// shownText leaves out the name of a part that an edge leads to, unless the row would then be only a number.
func (b *box) shownText(r *row) string {
	if b.hasEdge(r) && strings.Trim(r.label, "0123456789") != "" {
		return ""
	}
	return r.text
}

func (b *box) headingHeight() int {
	if b.subtitle == "" {
		return line + 2*spacing
	}
	return 2*line + 2*spacing
}

func (b *box) height() int {
	if len(b.rows) == 0 {
		return b.headingHeight()
	}
	return b.headingHeight() + len(b.rows)*line + 2*spacing
}

// rowTop returns the y at which row i of a box that has its place begins.
func (b *box) rowTop(i int) int { return b.bounds.Min.Y + b.headingHeight() + spacing + i*line }

// place gives each box its bounds. The boxes of a column keep their order, so the edges of a tree never cross.
func (d *diagram) place() {
	inner := sizeOf(d.columns)
	wanted := map[*box]int{d.columns[0][0]: margin + inner.Y/2} // the y of each box's middle
	x := margin
	for _, column := range d.columns {
		width := widthOf(column)
		for i, top := range stack(column, wanted, margin+inner.Y) {
			b := column[i]
			b.bounds = image.Rect(x, top, x+width, top+b.height())
			for n, r := range b.rows {
				if _, known := wanted[r.target]; b.hasEdge(r) && !known {
					wanted[r.target] = b.rowTop(n) + line/2
				}
			}
		}
		x += width + columnGap
	}
	d.size = inner.Add(image.Pt(2*margin, 2*margin))
	if d.leftOut > 0 {
		d.size.X = max(d.size.X, console.Width(d.footnote())*letter+2*margin)
		d.size.Y += footer
	}
}

// stack returns the top of each box in a column. Boxes that would overlap where they are wanted
// are joined in a pile, which stands where its boxes are wanted on average.
func stack(column []*box, wanted map[*box]int, bottom int) (tops []int) {
	type pile struct{ boxes, height, sumOfTops int }
	topOf := func(p pile) int { return max(min(p.sumOfTops/p.boxes, bottom+boxGap-p.height), margin) }
	var piles []pile
	for _, b := range column {
		p := pile{1, b.height() + boxGap, wanted[b] - b.height()/2}
		for len(piles) > 0 {
			above := piles[len(piles)-1]
			if topOf(above)+above.height <= topOf(p) {
				break
			}
			p = pile{above.boxes + p.boxes, above.height + p.height, above.sumOfTops + p.sumOfTops - p.boxes*above.height}
			piles = piles[:len(piles)-1]
		}
		piles = append(piles, p)
	}
	for _, p := range piles {
		y := topOf(p)
		for range p.boxes {
			height := column[len(tops)].height()
			tops = append(tops, y)
			y += height + boxGap
		}
	}
	return tops
}

func (d *diagram) footnote() string {
	return "+ marks " + console.Plural(d.leftOut, "part") + " for which there was no room"
}
