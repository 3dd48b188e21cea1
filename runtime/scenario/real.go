package scenario

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"hzsh/runtime/request"
	"hzsh/runtime/sampling"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
)

// This file puts a goal on the game's own terrain, wherever that can be done.

// A whyNotGenerated is an error that says why a goal cannot be met on generated terrain. Choose
// then turns to synthetic ground, or to the world that the request names.
type whyNotGenerated string

func (w whyNotGenerated) Error() string { return string(w) }

// asAsked is the whyNotGenerated of a request that plainly asks for other ground.
const asAsked whyNotGenerated = ""

// ChooseReal is Choose, but returns nil where that would not take generated terrain.
func ChooseReal(ctx context.Context, r Request, goal Goal) (*Scenario, error) {
	s, err := onRealGround(ctx, r, goal)
	if _, notGenerated := errors.AsType[whyNotGenerated](err); notGenerated {
		return nil, nil
	}
	return s, err
}

// onRealGround returns a scenario on generated terrain, or an error that may be a whyNotGenerated.
func onRealGround(ctx context.Context, r Request, goal Goal) (*Scenario, error) {
	if err := r.allowsRealGround(goal); err != nil {
		return nil, err
	}
	s, err := r.realWorld(ctx, goal)
	if err != nil {
		return nil, err
	}
	s.Ground = &sampling.Ground{Terrain: s.World.Terrain()}
	s.Chunk = r.centre()
	if _, err := s.World.Registry().Order(s.World.Blocks().Dimension().Name); err != nil && len(goal.Features) > 0 {
		return nil, whyNotGenerated("the biomes' features cannot be put in order") // they can still run alone
	}
	namesPlace := r.chunk() != nil || goal.NamesArea
	if namesPlace && len(s.World.Blocks().Changed()) > 0 {
		s.World.Registry().Warn(errors.New("this world has changed since it was generated, and is used as it is; " +
			"a feature that runs again in these chunks finds its own blocks in the way"))
		return nil, asAsked
	}
	s.Amid = len(goal.Features) > 0 && !r.Alone
	for _, what := range resource.Distinct(goal.Features) {
		f := Feature{What: what}
		_, f.Listed = homeOf(s.World.Registry(), what, "")
		// The game starts a feature from its chunk's corner. From elsewhere, its blocks would not be that world's.
		if !f.Listed && !coversChunk(what.(*placement.Placed)) {
			f.At = r.At
		}
		s.Features = append(s.Features, f)
	}
	if err := s.chooseBiomes(goal); err != nil {
		return nil, err
	}
	switch {
	case goal.ManySeeds:
	case namesPlace:
		err = s.checkBiome(ctx)
	case goal.Purpose == Showing || goal.Purpose == Explaining:
		err = s.findSpot(ctx, goal.Purpose)
	case goal.Purpose == Decorating:
		err = s.findScenery(ctx)
	}
	return s, err
}

// allowsRealGround returns a whyNotGenerated if the request rules generated terrain out.
func (r Request) allowsRealGround(goal Goal) error {
	registry, err := r.Packs().Registry()
	if err != nil {
		return err
	}
	spec := r.Spec
	switch {
	case goal.Purpose == Testing || goal.Purpose == Estimating:
		return asAsked
	case r.World != nil || spec.Path != "":
		if goal.Purpose != Measuring {
			return asAsked
		}
	case spec.Generated != nil:
	case spec.HasTerrain() || !spec.Layout.IsZero():
		return asAsked
	case registry.Vanilla() == nil:
		return whyNotGenerated("there is no game data")
	case spec.MinY != nil || spec.Height != nil || spec.SeaLevel != nil:
		return whyNotGenerated("generated terrain has its own height and sea level")
	case spec.Biome != "" && (r.chunk() != nil || goal.NamesArea) && !goal.ManySeeds:
		return whyNotGenerated("both a biome and a place were given")
	}
	for _, what := range goal.Features {
		err := r.allowsAmid(registry, what)
		if err != nil && spec.Generated != nil && spec.Biome != "" {
			return request.BadArg("biome", "cannot look for it in generated terrain, since %v; "+
				"give an origin in place of the biome, or leave the world out", err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r Request) namesWorld() bool { return r.World != nil || r.Spec.HasTerrain() }

// allowsAmid returns a whyNotGenerated for a feature that decoration would never start.
func (r Request) allowsAmid(registry *datapack.Registry, what codec.Definition) error {
	placed, isPlaced := what.(*placement.Placed)
	if !isPlaced {
		return whyNotGenerated("a bare feature has no place of its own in a world")
	}
	home, listed := homeOf(registry, what, r.Spec.Dimension)
	namesPlace := r.chunk() != nil && (r.Spec.HasSeed || r.namesWorld())
	switch {
	case listed && home.Dimension == "" && !r.namesWorld():
		return whyNotGenerated("no dimension has a biome that lists it")
	case !listed && !choosesHeight(placed) && !namesPlace:
		return whyNotGenerated("the feature does not choose its own height")
	}
	return nil
}

// homeOf returns where a placed feature is listed, or the one that it is a changed copy of.
func homeOf(registry *datapack.Registry, what codec.Definition, dimension string) (datapack.Home, bool) {
	if origin := what.Meta().Origin(); origin != "" {
		return registry.Home(origin, dimension)
	}
	return datapack.Home{}, false
}

// realWorld starts a scenario, with its world.
func (r Request) realWorld(ctx context.Context, goal Goal) (*Scenario, error) {
	s := &Scenario{request: r, Spec: r.Spec, World: r.World}
	var err error
	if r.World == nil {
		if s.Spec, err = r.realSpec(ctx, goal); err != nil {
			return nil, err
		}
		s.fresh = r.Spec.Path != "" && s.Spec.Path == ""
		s.World, err = s.Spec.Build(r.Workspace)
	}
	switch {
	case err != nil && !r.namesWorld():
		return nil, whyNotGenerated(firstLine(err))
	case err != nil:
		return nil, err
	case s.World.Terrain() == nil:
		return nil, asAsked
	}
	return s, nil
}

// realSpec returns the request's spec with a dimension, and generated terrain for a save or for none.
func (r Request) realSpec(ctx context.Context, goal Goal) (spec worldspec.Spec, err error) {
	spec = r.Spec
	isSave := spec.IsSave(r.Workspace.Host())
	if spec.HasOwnDimension() {
		return spec, nil
	}
	if spec.Path != "" && (!isSave || r.AsSaved) {
		return spec, asAsked
	}
	if spec.Dimension, err = realDimension(ctx, r, goal); err != nil {
		return spec, err
	}
	if !goal.NamesArea || goal.ManySeeds {
		spec.Biome = "" // it says where to look
	}
	if isSave {
		return regenerated(spec, r.Workspace)
	}
	spec.Generated = cmp.Or(spec.Generated, &worldspec.Generated{})
	return spec, nil
}

// lacks returns the error for generated terrain that lacks what is wanted. Other
// ground takes its place, unless the request names that terrain.
func (r Request) lacks(what string) error {
	if r.namesWorld() {
		return errors.New(what)
	}
	return whyNotGenerated(what)
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
