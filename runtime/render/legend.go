package render

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/render/internal/raster"
	"hzsh/worldgen/block"
	"hzsh/worldgen/resource"
)

// A tally counts how much there is to see of each block, in each of its colours.
type tally map[raster.Swatch]int

func (t tally) add(more tally) {
	for swatch, n := range more {
		t[swatch] += n
	}
}

// byBlock returns the counts whatever the colour.
func (t tally) byBlock() map[block.Block]int {
	seen := map[block.Block]int{}
	for swatch, n := range t {
		seen[swatch.Block] += n
	}
	return seen
}

// color returns the colour in which most of a block is seen.
func (t tally) color(b block.Block) (commonest color.RGBA) {
	most := 0
	for swatch, n := range t {
		// A tie must not be left to the order of the map.
		if swatch.Block == b && cmp.Or(n-most, packed(swatch.Color)-packed(commonest)) > 0 {
			most = n
			commonest = swatch.Color
		}
	}
	return commonest
}

func packed(c color.RGBA) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }

// legend orders the blocks that can be seen: first those that the runs placed,
// and then by how much of each there is to see.
func legend(seen map[block.Block]int, plans []plan) []block.Block {
	placed := map[block.Block]int{}
	for b := range seen {
		if slices.ContainsFunc(plans, func(p plan) bool { return p.changes.Placed(b) }) {
			placed[b] = 1
		}
	}
	maps.DeleteFunc(seen, func(_ block.Block, n int) bool { return n == 0 })
	return slices.SortedFunc(maps.Keys(seen), func(a, b block.Block) int {
		return cmp.Or(placed[b]-placed[a], seen[b]-seen[a], cmp.Compare(a.Name(), b.Name()))
	})
}

// An entry is one item of a legend: a block, or the number that did not fit.
type entry struct {
	block block.Block
	more  int
}

func (e entry) name() string {
	if e.more > 0 {
		return fmt.Sprintf("+%d more", e.more)
	}
	return clip(resource.Short(e.block.Name()), 40)
}

// width is the columns that e takes, with its key and the gap after it.
func (e entry) width() int { return console.Width(e.name()) + 5 }

// flow breaks a legend into at most the given number of lines.
func flow(blocks []block.Block, columns, limit int) (lines [][]entry) {
	left := 0
	for i, b := range blocks {
		e, rest := entry{block: b}, entry{more: len(blocks) - i}
		needed := e.width()
		if len(lines) == limit && rest.more > 1 {
			needed += rest.width()
		}
		if needed > left && len(lines) == limit {
			lines[limit-1] = append(lines[limit-1], rest)
			break
		}
		if needed > left {
			lines = append(lines, nil)
			left = columns + 2 // the last gap may overhang
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], e)
		left -= e.width()
	}
	return lines
}

// legendText returns the lines of a legend, with a key of two columns before each name.
func legendText(blocks []block.Block, columns, limit int, key func(block.Block) string) (lines []string) {
	for _, line := range flow(blocks, columns, limit) {
		items := make([]string, len(line))
		for i, e := range line {
			items[i] = e.name()
			if e.more == 0 {
				items[i] = key(e.block) + " " + items[i]
			}
		}
		lines = append(lines, strings.Join(items, "  "))
	}
	return lines
}
