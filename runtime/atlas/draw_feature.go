package atlas

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/worldgen/geom"
)

// What is marked, by whether it held in all orders. A site is drawn over blocks, and what held over what did not.
var (
	siteSpots = map[bool]chart.Spot{
		true:  {Color: rgb(0x5c0a38), Letter: '#', Rank: 4},
		false: {Color: rgb(0xb34f00), Letter: 'o', Rank: 3},
	}
	blockSpots = map[bool]chart.Spot{
		true:  {Color: rgb(0xcf4f8c), Letter: '+', Rank: 2},
		false: {Color: rgb(0xf7ab4d), Letter: ':', Rank: 1},
	}
)

// drawMarks marks each site, and each column in which the feature left a block.
func (r *Report) drawMarks(m *chart.Map) {
	f := r.Feature
	draw := func(pos geom.Pos, spot chart.Spot) {
		column, row, _ := r.frame.index(pos)
		if under := &m.Spots[row*r.Side+column]; spot.Rank > under.Rank {
			*under = spot
		}
	}
	for pos, held := range f.columns {
		draw(pos, blockSpots[held])
	}
	for _, site := range f.Sites {
		draw(geom.Pos{X: site.Pos[0], Z: site.Pos[2]}, siteSpots[site.Held])
	}
	key := func(spot chart.Spot, label string, count int) chart.Key {
		return chart.Key{Spot: spot, Label: label, Figure: chart.Number(float64(count))}
	}
	inAll := fmt.Sprintf(" in all %d orders", f.Orders)
	m.Keys = slices.Insert(m.Keys, 0,
		key(siteSpots[true], "sites"+inAll, f.sitesHeld()),
		key(blockSpots[true], "blocks"+inAll, f.Held),
		key(siteSpots[false], "sites in only some", len(f.Sites)-f.sitesHeld()),
		key(blockSpots[false], "blocks in only some", f.Total-f.Held),
	)
}

func (f *Placements) sitesHeld() (held int) {
	for _, site := range f.Sites {
		if site.Held {
			held++
		}
	}
	return held
}

// Render counts what was placed, and lists the sites nearest to the middle.
func (f *Placements) Render(screen console.Screen) string {
	const mostListed = 8
	if f.Total == 0 {
		return "It left no block here. A wider map, or another place, may have some.\n"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s at %s. %s of the sites held in all %d orders of loading chunks that were tried.\n",
		console.Thousands(console.Plural(f.Total, "block")), console.Thousands(console.Plural(len(f.Sites), "site")),
		chart.Number(float64(f.sitesHeld())), f.Orders)
	rows := [][]string{{"nearest sites", "block there", "blocks", "held"}}
	for _, site := range f.Sites[:min(len(f.Sites), mostListed)] {
		verdict := "depends on the order"
		if site.Held {
			verdict = "in all orders"
		}
		pos := fmt.Sprintf("%d,%d,%d", site.Pos[0], site.Pos[1], site.Pos[2])
		rows = append(rows, []string{pos, console.ShortID(site.Block), fmt.Sprint(site.Blocks), verdict})
	}
	return text.String() + screen.Table("llrl", rows)
}
