package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/console"
)

// Counts is a number of blocks for each block's id.
type Counts map[string]int64

func (c Counts) total() (n int64) {
	for _, count := range c {
		n += count
	}
	return n
}

// ranked returns the ids, commonest first.
func (c Counts) ranked() []string {
	return slices.SortedFunc(maps.Keys(c), func(a, b string) int {
		return cmp.Or(cmp.Compare(c[b], c[a]), cmp.Compare(a, b))
	})
}

// brief names the commonest few: "52 oak_leaves, 5 oak_log".
func (c Counts) brief() string {
	const most = 3
	var parts []string
	for _, id := range c.ranked()[:min(len(c), most)] {
		parts = append(parts, fmt.Sprint(c[id], " ", console.ShortID(id)))
	}
	if len(c) > most {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}

// listed names every block, commonest first.
func (c Counts) listed() string { return c.Commonest(len(c)) }

// Commonest names some of the blocks, commonest first, and counts the other kinds.
func (c Counts) Commonest(most int) string {
	var parts []string
	for _, id := range c.ranked()[:min(len(c), most)] {
		parts = append(parts, console.Thousands(fmt.Sprint(c[id]))+" "+console.ShortID(id))
	}
	if len(c) > most {
		parts = append(parts, "and "+console.Plural(len(c)-most, "other kind"))
	}
	return strings.Join(parts, ", ")
}
