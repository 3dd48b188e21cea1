// Package lookup finds the feature that a user names. When there is none of that name, it
// works out what the user may have meant: often it is the block that they are looking for.
package lookup

import (
	"errors"
	"fmt"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
)

// mostNamed bounds the features that one message names.
const mostNamed = 6

// A NotFeature is the error for an id that is a block, a block tag or a biome, where a feature is wanted.
type NotFeature struct {
	ID       string // with its namespace, and with a # if it is a tag
	Registry string // that has it

	placedBy []string // the placed features that name its blocks
	noData   string   // unless "", says that the game's own features are not loaded
}

func (e *NotFeature) Error() string {
	text := fmt.Sprintf("%s is a %s, want a feature or a placed feature", e.ID, datapack.Noun(e.Registry))
	if e.noData != "" {
		text += "; " + e.noData
	}
	if len(e.placedBy) > 0 {
		text += "\nplaced features that name it: " + console.Listed(e.placedBy, mostNamed)
	}
	return text
}

// Pointers say how one command or builtin takes what is not a feature. Each is
// a sentence with a %s for the id, or is empty.
type Pointers struct{ Block, BlockTag, Biome string }

// AddTo ends an error with the pointer that fits it, if it is a NotFeature.
func (p Pointers) AddTo(err error) error {
	mistake, ok := errors.AsType[*NotFeature](err)
	if !ok {
		return err
	}
	pointer := p.BlockTag
	switch mistake.Registry {
	case datapack.Blocks:
		pointer = p.Block
	case datapack.Biomes:
		pointer = p.Biome
	}
	if pointer == "" {
		return err
	}
	return fmt.Errorf("%w\n%s", err, fmt.Sprintf(pointer, mistake.ID))
}

// Placeable is workspace.Placeable, with more help for an id that is no feature. The
// workspace has the loaded packs, on top of which the resolver may see some that a script is building.
func Placeable(among codec.Resolver, ws *workspace.Workspace, text string) (codec.Definition, error) {
	def, err := workspace.Placeable(among, text)
	if err == nil {
		return def, nil
	}
	id, badID := resource.Parse(text)
	registry, badPacks := ws.Registry()
	if badID != nil || badPacks != nil {
		return nil, err
	}
	isFeature := among.Exists(datapack.PlacedFeatures, id.Full()) == nil || among.Exists(datapack.Features, id.Full()) == nil
	if isFeature && !id.Tag {
		return nil, err // it is there, but faulty
	}
	missing, isMissing := errors.AsType[*codec.Problem](err)
	if mistake := otherKind(among, registry, id); mistake != nil {
		if isMissing && missing.NeedsGameData {
			mistake.noData = missing.Fix // some of the game's features have the name of a block
		}
		return nil, mistake
	}
	if id.Tag {
		return nil, fmt.Errorf("got the tag %q, want the id of a feature or a placed feature", text)
	}
	if similar := containing(registry, id.Path); isMissing && missing.Fix == "" && len(similar) > 0 {
		return nil, fmt.Errorf("%w; these have %s in their ids: %s", err, id.Path, console.Listed(similar, mostNamed))
	}
	return nil, err
}

// OtherDefinition returns the biome with an id, or else the part of terrain, state provider or processor
// list. It returns nil and no error if there is none, or if a feature has that id, which then comes first.
func OtherDefinition(ws *workspace.Workspace, id string) (codec.Definition, error) {
	registry, err := ws.Registry()
	if err != nil || registry.Has(datapack.PlacedFeatures, id) || registry.Has(datapack.Features, id) {
		return nil, err
	}
	for _, kind := range []string{
		datapack.Biomes, datapack.Densities, datapack.NoiseSettings, datapack.MaterialRules, datapack.MaterialConditions,
		datapack.Carvers, datapack.Noises, datapack.Dimensions, datapack.DimensionTypes, datapack.StateProviders, datapack.ProcessorLists,
	} {
		if registry.Has(kind, id) {
			return registry.Definition(datapack.Schema.FamilyIn(kind), id)
		}
	}
	return nil, nil
}

// otherKind returns nil unless the id is a block, a biome or a block tag. A tag may lack its #.
func otherKind(among codec.Resolver, registry *datapack.Registry, id resource.ID) *NotFeature {
	full := id.Full()
	if !id.Tag && registry.Has(datapack.Blocks, full) {
		return &NotFeature{ID: full, Registry: datapack.Blocks, placedBy: shortSources(registry, full)}
	}
	if !id.Tag && among.Exists(datapack.Biomes, full) == nil {
		return &NotFeature{ID: full, Registry: datapack.Biomes}
	}
	if blocks, err := among.Tag(datapack.Blocks, full); err == nil {
		return &NotFeature{ID: "#" + full, Registry: datapack.TagsOf(datapack.Blocks), placedBy: shortSources(registry, blocks...)}
	}
	return nil
}

func shortSources(registry *datapack.Registry, blockIDs ...string) (ids []string) {
	for _, id := range scenario.FeaturesNaming(registry, BlockSet(blockIDs)) {
		ids = append(ids, resource.Short(id))
	}
	return ids
}

// BlockSet returns the blocks that have some ids. It leaves out those of mods.
func BlockSet(ids []string) *block.Set {
	var blocks []block.Block
	for _, id := range ids {
		if b, known := block.Lookup(id); known {
			blocks = append(blocks, b)
		}
	}
	return new(block.NewSet(blocks...))
}

// containing returns the placed features that have a word in their ids.
func containing(registry *datapack.Registry, word string) (ids []string) {
	for _, id := range registry.IDs(datapack.PlacedFeatures) {
		if strings.Contains(resource.Split(id).Path, word) {
			ids = append(ids, resource.Short(id))
		}
	}
	return ids
}
