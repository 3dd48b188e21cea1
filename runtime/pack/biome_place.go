package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/material"
	"hzsh/worldgen/resource"
)

// A Placement has a biome generate in a dimension whose biomes follow from its climate.
type Placement struct {
	Biome     string
	Replacing []string // ids and #tags of the biomes that give way; if empty, any
	Limits    climate.Limits
	Dimension string // if "", the one that has the biomes to replace, or else the overworld

	// Like names the biomes whose tags and surface a newcomer to the dimension takes, as far as they
	// all agree. If it is nil, that is the biome's source if the dimension has it, or else those that gave way.
	Like    []string
	Surface material.Rule // asked before the dimension's own rules; may be nil
}

// PlaceBiome has a biome generate. The workspace has the packs that the Builder lies on.
func (b *Builder) PlaceBiome(ws *workspace.Workspace, p Placement) error {
	if len(p.Replacing) == 0 && p.Limits == (climate.Limits{}) {
		return errors.New("got no place for the biome, want the biomes that it is replacing, a range of climate, or both")
	}
	if strings.HasPrefix(p.Biome, "#") {
		return fmt.Errorf("got the tag %s, want one biome", p.Biome)
	}
	var err error
	if p.Biome, err = b.tagValue(datapack.Biomes, p.Biome); err != nil {
		return err
	}
	if p.Replacing, err = b.biomeSet(p.Replacing); err != nil {
		return err
	}
	if len(p.Like) > 0 {
		if p.Like, err = b.biomeSet(p.Like); err != nil {
			return err
		}
	}
	if err := b.checkTagsKnown(slices.Concat(p.Replacing, p.Like)); err != nil {
		return err
	}
	if p.Dimension != "" {
		if p.Dimension, err = b.dimensionID(p.Dimension); err != nil {
			return err
		}
	}
	b.placements = append(b.placements, p)
	if _, err := b.rehearse(ws); err != nil {
		b.placements = b.placements[:len(b.placements)-1]
		return err
	}
	return nil
}

func (b *Builder) dimensionID(name string) (string, error) {
	if own, err := b.ownID(name); err == nil && b.find(datapack.Dimensions, own) != nil {
		return own, nil
	}
	return resource.ParseFull(datapack.DimensionID(name))
}

// edition returns the version's lists of biomes, unless the game's data is too old to have them all.
func (e *biomeEditor) edition() climate.Edition {
	return max(datapack.EditionOf(e.format), e.stack.Edition()) // the older is the greater
}

// placeAll writes the file of each dimension that biomes are placed in.
func (e *biomeEditor) placeAll() error {
	layouts := map[string]*climate.Layout{}
	for _, p := range e.builder.placements {
		if err := e.place(p, layouts); err != nil {
			return fmt.Errorf("cannot place %s: %w", p.Biome, err)
		}
	}
	for id, layout := range layouts {
		f := e.open[fileKey{datapack.Dimensions, id}]
		source := f.tree.Get("generator").Get("biome_source")
		source.Set("biomes", layout.Encode(source.Get("biomes").Children()))
		source.Remove("preset")
		// All versions have the same three dimensions but for their lists, which hzsh knows.
		if f.from != nil && f.from.Pack.Vanilla && e.edition() == datapack.EditionOf(e.format) {
			f.from = nil
		}
		e.save(f)
	}
	return nil
}

func (e *biomeEditor) place(p Placement, layouts map[string]*climate.Layout) error {
	if err := e.checkVersionHas([]string{p.Biome}); err != nil {
		return err
	}
	replacing, err := e.expand(p.Replacing)
	if err != nil {
		return err
	}
	if p.Dimension == "" {
		p.Dimension = e.dimensionWith(replacing)
	}
	if layouts[p.Dimension] == nil {
		if layouts[p.Dimension], err = e.layoutOf(p.Dimension); err != nil {
			return err
		}
	}
	layout := layouts[p.Dimension]
	natives := layout.Biomes()
	if err := cmp.Or(checkHasReplaced(p, replacing, natives), e.checkClimateOccurs(p)); err != nil {
		return err
	}
	losers, err := layout.Grant(climate.Claim{Biome: p.Biome, Replacing: replacing, Limits: p.Limits})
	if err != nil {
		return fmt.Errorf("in %s, %w", p.Dimension, err)
	}
	e.layouts[p.Dimension] = layout.Biomes()

	models, err := e.modelsOf(p, natives, losers)
	if err != nil {
		return err
	}
	e.inheritTags(p, models)
	return e.giveSurface(p, models)
}

// modelsOf returns the biomes that a placed one is like; see Placement.Like. Natives are
// those that the dimension had just before, and losers those that gave way.
func (e *biomeEditor) modelsOf(p Placement, natives, losers []string) ([]string, error) {
	source, hasSource := e.builder.sources[p.Biome]
	switch {
	case p.Like != nil:
		return e.expand(p.Like)
	case slices.Contains(natives, p.Biome), resource.InGame(p.Biome):
		return nil, nil // it has its own tags and surface
	case !hasSource:
		return losers, nil
	case slices.Contains(natives, source.id), slices.Contains(e.stack.DimensionsOf(source.id), p.Dimension):
		return []string{source.id}, nil
	}
	return losers, nil
}

// checkClimateOccurs refuses a limit that no place can meet, because the dimension keeps that
// axis at one value. The Nether does so with all but temperature and humidity.
func (e *biomeEditor) checkClimateOccurs(p Placement) error {
	router := e.settingsOf(p.Dimension).node.Get("noise_router")
	for axis, key := range climate.RouterKeys {
		function := router.Get(key)
		if !function.Is(jsontree.Number) {
			continue
		}
		if value, err := strconv.ParseFloat(function.Text, 32); err == nil && !p.Limits.Allow(axis, float32(value)) {
			return fmt.Errorf("the %s of %s is %v everywhere, so the biome would never generate", climate.AxisNames[axis], p.Dimension, value)
		}
	}
	return nil
}

// checkHasReplaced makes sure that the dimension has each biome that a placement names, and one from its tags.
func checkHasReplaced(p Placement, expanded, natives []string) error {
	for _, id := range p.Replacing {
		if !strings.HasPrefix(id, "#") && !slices.Contains(natives, id) {
			return fmt.Errorf("%s has no %s to replace", p.Dimension, id)
		}
	}
	if len(p.Replacing) > 0 && !slices.ContainsFunc(expanded, func(id string) bool { return slices.Contains(natives, id) }) {
		return fmt.Errorf("%s has no biome of %s to replace", p.Dimension, strings.Join(p.Replacing, " or "))
	}
	return nil
}

// dimensionWith returns the first dimension that has one of some biomes, with the game's own
// before the others. If none has, it returns the overworld.
func (e *biomeEditor) dimensionWith(biomes []string) string {
	dimensions := e.dimensions()
	for _, id := range append([]string{datapack.Overworld, datapack.Nether}, slices.Sorted(maps.Keys(dimensions))...) {
		if slices.ContainsFunc(biomes, func(biome string) bool { return slices.Contains(dimensions[id], biome) }) {
			return id
		}
	}
	return datapack.Overworld
}

// layoutOf decodes only a dimension's biome source, since the rest may need a mod.
func (e *biomeEditor) layoutOf(dimension string) (*climate.Layout, error) {
	f, err := e.file(datapack.Dimensions, dimension)
	if err != nil {
		return nil, err
	}
	var layout *climate.Layout
	if tree := f.tree.Get("generator").Get("biome_source"); tree.Is(jsontree.Object) {
		source, err := datapack.NewCodec(e.builder, nil).Decode(climate.Sources, tree)
		if err != nil {
			return nil, err
		}
		layout = climate.NewLayout(source.(climate.Source), e.edition())
	}
	if layout == nil {
		return nil, fmt.Errorf("%s does not choose its biomes by climate; want a dimension with a multi_noise biome source", dimension)
	}
	return layout, nil
}
