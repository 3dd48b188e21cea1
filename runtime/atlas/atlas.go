// Package atlas is the operation behind hzsh map and world.map: it makes a map of a
// world's biomes, of its heights, of a density function, or of where a feature placed.
//
// A map is a square of samples, each the answer for one block's column. Those of generated
// terrain come from the generator without any chunk being made, which is what lets a map be
// thousands of blocks wide. A feature's map is the exception: it decorates every chunk.
package atlas

import (
	"context"
	"fmt"
	"strings"

	"hzsh/runtime/locate"
	"hzsh/runtime/request"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
)

// A Kind is what a map shows.
type Kind string

// The kinds of map.
const (
	Biomes  Kind = "biomes"
	Heights Kind = "heights"
	Density Kind = "density"
	Feature Kind = "feature"
)

// A Subject is what to map. The zero Subject is the biomes.
type Subject struct {
	heights bool
	def     codec.Definition // a density function, a feature or a placed feature
}

// SubjectOf returns the subject for a definition, if it can be mapped.
func SubjectOf(def codec.Definition) (Subject, error) {
	switch def.(type) {
	case density.Function, placement.Feature, *placement.Placed:
		return Subject{def: def}, nil
	}
	return Subject{}, fmt.Errorf("got a %s, want a density function, a feature or a placed feature", def.Meta().Type().Family.Name)
}

// SubjectNamed reads "biomes", "heights", or the id of a placed feature, else of a
// feature, else of a density function.
func SubjectNamed(among codec.Resolver, name string) (Subject, error) {
	switch Kind(name) {
	case Biomes, "":
		return Subject{}, nil
	case Heights:
		return Subject{heights: true}, nil
	}
	id, err := resource.ParseFull(name)
	if err != nil {
		return Subject{}, err
	}
	noDensity := among.Exists(datapack.Densities, id)
	noPlaced := among.Exists(datapack.PlacedFeatures, id)
	var def codec.Definition
	switch {
	case noPlaced == nil || among.Exists(datapack.Features, id) == nil:
		def, err = workspace.Placeable(among, id)
	case noDensity == nil:
		def, err = among.Definition(density.Functions, id)
	default:
		likeliest := noPlaced
		if strings.Contains(id, "/") { // as the ids of the game's density functions do, and of none of its features
			likeliest = noDensity
		}
		err = fmt.Errorf("%w\na map is of biomes, of heights, of a feature, or of a density function such as overworld/continents", likeliest)
	}
	return Subject{def: def}, err
}

func (s Subject) kind() Kind {
	_, isDensity := s.def.(density.Function)
	switch {
	case s.heights:
		return Heights
	case s.def == nil:
		return Biomes
	case isDensity:
		return Density
	}
	return Feature
}

// A Request asks for a map.
type Request struct {
	Where scenario.Request // as locate.Open takes it
	What  Subject
	Y     *int32 // the level of a map of biomes or of a density function

	// Near is the middle; its y does not count. By default it is the origin, or
	// for a feature a place nearby in a biome that has it.
	Near    *geom.Pos
	Radius  *int32 // the blocks from there to each side
	Spacing *int32 // the blocks between samples
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := r.Where.Command("map")
	switch def := r.What.def; {
	case def == nil:
		c.Arg(string(r.What.kind()))
	case r.Where.World == nil:
		c.Arg(resource.Short(def.Meta().ID()))
		named, _ := SubjectNamed(workspace.Resolver(r.Where.Workspace.Registry), def.Meta().ID())
		if named != r.What {
			c.Impossible()
		}
	}
	c.Number("y", r.Y)
	if r.Near != nil {
		c.Text("near", fmt.Sprintf("%d,%d", r.Near.X, r.Near.Z))
	}
	c.Number("radius", r.Radius)
	c.Number("spacing", r.Spacing)
	return c.String()
}

// A Plan is a request with nothing left open.
type Plan struct {
	Assumed string // what was chosen, as a remark; may be ""

	world *workspace.World
	what  Subject
	y     *int32 // nil for the surface
	frame frame
}

// Plan checks the request, and chooses what it leaves open. The jobs are for finding a feature's biome.
func (r Request) Plan(ctx context.Context, jobs int) (*Plan, error) {
	kind := r.What.kind()
	if r.Y != nil && (kind == Heights || kind == Feature) {
		return nil, request.BadArg("y", "got %d, but only biomes and density functions are mapped at one level", *r.Y)
	}
	if err := r.checkExtent(); err != nil {
		return nil, err
	}
	registry, err := locate.RegistryOf(r.Where)
	if err != nil {
		return nil, err
	}
	var homes []string
	if kind == Feature && r.Where.World == nil {
		homes = dimensionsPlacing(registry, r.What.def)
	}
	p := &Plan{what: r.What, y: r.Y}
	p.world, p.Assumed, err = locate.Open(r.Where, homes)
	if err != nil {
		return nil, err
	}
	d := p.world.Blocks().Dimension()
	if r.Y != nil && d.Outside(*r.Y) {
		return nil, request.BadArg("y", "got %d, want a level of the world, from %d to %d", *r.Y, d.MinY, d.MaxY())
	}
	if kind == Density && r.Y == nil {
		p.y = new(min(max(d.SeaLevel, d.MinY), d.MaxY()))
	}
	var near geom.Pos
	if r.Near != nil {
		near = *r.Near
	}
	if kind == Feature && p.world.Terrain() != nil {
		near, err = p.featureCentre(ctx, r.Near, jobs)
		if err != nil {
			return nil, err
		}
	}
	p.frame, err = r.frameAbout(near, p.world.Terrain() != nil)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Unit names what Run's progress counts.
func (p *Plan) Unit() string {
	if p.what.kind() == Feature {
		return "chunks"
	}
	return "rows"
}

// Run makes the map. It leaves the world as it was.
func (p *Plan) Run(ctx context.Context, pace survey.Pace) (*Report, error) {
	if p.world.Scripted() {
		pace.Jobs = 1
	}
	report := p.newReport()
	var err error
	switch p.what.kind() {
	case Biomes, Heights:
		err = p.mapLand(ctx, pace, report)
	case Density:
		err = p.mapDensity(ctx, pace, report)
	case Feature:
		err = p.mapFeature(ctx, pace, report)
	}
	if err != nil {
		return nil, err
	}
	return report, nil
}
