// Package locate is the operation behind hzsh locate and world.locate: it finds the
// nearest place that has a biome.
//
// A search has two parts. Scouting asks the biome source about columns on a grid, nearest
// first and on all cores, and makes no chunk. Landing then takes the columns that may have
// the biome, in order, and looks among their blocks for a position that has it. The two can
// disagree, since a block takes its biome from a jittered cell, so only landing is believed.
package locate

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"hzsh/runtime/request"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// The defaults and the limits, in blocks unless they say otherwise.
const (
	usualRadius  = 6400 // as far as the game's own command looks
	usualSpacing = 32
	maxRadius    = 1_000_000
	maxSpacing   = 1024
	maxAcross    = 8192 // columns of the grid, from side to side
	border       = 30_000_000
)

// A Request asks for the nearest place with a biome.
type Request struct {
	Where   scenario.Request // as Open takes it
	Biomes  []string         // ids and #tags, of which any will do
	Near    geom.Pos         // its y does not count
	Radius  *int32
	Spacing *int32 // the most between the columns that are tried
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := r.Where.Command("locate")
	for _, name := range r.Biomes {
		c.Arg(resource.Short(name))
	}
	if r.Near != (geom.Pos{}) {
		c.Text("near", fmt.Sprintf("%d,%d", r.Near.X, r.Near.Z))
	}
	c.Number("radius", r.Radius)
	c.Number("spacing", r.Spacing)
	return c.String()
}

// A Plan is a request with nothing left open.
type Plan struct {
	World   *workspace.World
	Assumed string // what was chosen, as a remark; may be ""

	names  []string // as they were asked for
	wanted []world.Biome
	homes  []string // the dimensions whose generators have any of those
	grid   grid
}

// Plan checks the request, and chooses what it leaves open.
func (r Request) Plan() (*Plan, error) {
	g, err := r.grid()
	if err != nil {
		return nil, err
	}
	registry, err := RegistryOf(r.Where)
	if err != nil {
		return nil, err
	}
	ids, err := expand(registry, r.Biomes)
	if err != nil {
		return nil, err
	}
	p := &Plan{names: r.Biomes, homes: dimensionsWith(registry, ids), grid: g}
	for _, id := range ids {
		p.wanted = append(p.wanted, world.BiomeNamed(id))
	}
	p.World, p.Assumed, err = Open(r.Where, p.homes)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (r Request) grid() (grid, error) {
	g := grid{centre: r.Near.AtY(0), radius: usualRadius, spacing: usualSpacing}
	if r.Radius != nil {
		g.radius = *r.Radius
	}
	if r.Spacing != nil {
		g.spacing = *r.Spacing
	}
	switch {
	case g.radius < 1 || g.radius > maxRadius:
		return g, request.BadArg("radius", "got %d, want 1 to %d blocks", g.radius, maxRadius)
	case g.spacing < cellSize || g.spacing > maxSpacing || bits.OnesCount32(uint32(g.spacing)) != 1:
		return g, request.BadArg("spacing", "got %d, want a power of two from %d to %d", g.spacing, cellSize, maxSpacing)
	case 2*g.radius > maxAcross*g.spacing:
		return g, request.BadArg("radius", "got %d, past the limit of %d at a spacing of %d; a wider spacing goes further",
			g.radius, maxAcross*g.spacing/2, g.spacing)
	}
	return g, CheckNear(r.Near)
}

// CheckNear refuses a centre that lies outside the game's world.
func CheckNear(near geom.Pos) error {
	if min(near.X, near.Z) < -border || max(near.X, near.Z) > border {
		return request.BadArg("near", "got %d,%d, want a place within the world border, at %d", near.X, near.Z, border)
	}
	return nil
}

// expand returns the ids of some biomes and of the members of some tags.
func expand(registry *datapack.Registry, names []string) (ids []string, err error) {
	if len(names) == 0 {
		return nil, request.BadArg("biome", "got none, want a biome or a #tag")
	}
	for _, name := range names {
		text, isTag := strings.CutPrefix(name, "#")
		id, err := resource.ParseFull(text)
		if err != nil {
			return nil, err
		}
		members := []string{id}
		if isTag {
			members, err = registry.Tag(datapack.Biomes, id)
		} else if id != world.AnyBiome.String() {
			err = registry.Exists(datapack.Biomes, id)
		}
		if err != nil {
			return nil, err
		}
		ids = append(ids, members...)
	}
	return resource.Distinct(ids), nil
}

// dimensionsWith returns the dimensions whose generators have any of some biomes.
func dimensionsWith(registry *datapack.Registry, biomes []string) []string {
	return slices.DeleteFunc(registry.DimensionIDs(), func(id string) bool {
		d, err := registry.Dimension(id)
		return err != nil || !slices.ContainsFunc(d.Biomes, func(b string) bool { return slices.Contains(biomes, b) })
	})
}

// Run searches. The report has no match if there is none within the radius.
func (p *Plan) Run(ctx context.Context, pace survey.Pace) (Report, error) {
	s := newSearch(p.World, p.wanted, p.grid, pace)
	report := p.newReport()
	if !s.isPossible() {
		report.Possible = false
		return report, nil
	}
	found, err := s.run(ctx)
	if found != nil {
		report.Match = p.describe(found)
		report.Spacing = p.grid.spacingAt(report.Match.Distance)
	}
	return report, err
}
