package datapack

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/once"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// Schema is every family of definitions that a pack or a script may hold.
var Schema = codec.NewSchema(slices.Concat(feature.Families(), []*codec.Family{biome.Family}, generator.Families())...)

// A Registry is the definitions of a Stack. It is a codec.Resolver, and the
// placement.Biomes for the biome filter. Its methods take ids with or without
// the minecraft namespace.
type Registry struct {
	*Stack
	*biome.Filter

	*definitions

	// These follow from the dimensions, and so are not shared with what ForTerrain returns.
	dimensions once.Map[string, *Dimension]
	homes      once.Map[[2]string, Home]      // by placed feature and preferred dimension
	orders     once.Map[key, *decorate.Order] // of a dimension or of a biome
}

// definitions is what has been decoded from a Stack.
type definitions struct {
	decoding sync.Mutex
	decoded  sync.Map // key to decoded
	listings once.Map[string, *biome.Listing]
	climates once.Map[world.Biome, world.Climate]
	rules    func() *world.Rules

	modifiers         once.Value[[]*Modifier]
	warnedOfModifiers sync.Once
}

// Load opens the game's data and the packs. It fails only for a path that cannot
// be read as a pack: what is wrong with a resource shows when that is asked for.
func Load(options Options) (*Registry, error) {
	stack, err := openStack(options)
	if err != nil {
		return nil, err
	}
	r := &Registry{Stack: stack, definitions: new(definitions)}
	r.Filter = biome.NewFilter(r.usableListing)
	r.rules = sync.OnceValue(func() *world.Rules {
		return &world.Rules{Tags: tag.NewTable(r.engineTag), Climate: r.climate, Colors: r.colors}
	})
	return r, nil
}

// Codec returns a codec that binds what it decodes to r, by the rules for files.
func (r *Registry) Codec() codec.Codec { return r.codec(r) }

func (r *Registry) codec(resolver codec.Resolver) codec.Codec {
	return NewCodec(resolver, func(p *codec.Problem) { r.Warn(p) })
}

// NewCodec returns a codec for Schema that knows what older versions had.
func NewCodec(resolver codec.Resolver, warn func(*codec.Problem)) codec.Codec {
	return codec.Codec{
		Schema: Schema, Resolver: resolver, Warn: warn,
		Retired: retiredType, RetiredKey: retiredKey, RetiredBlock: upgrade.NewBlockName,
	}
}

// Feature returns a feature by id.
func (r *Registry) Feature(id string) (placement.Feature, error) {
	return as[placement.Feature](r.Definition(feature.Features, id))
}

// Placed returns a placed feature by id.
func (r *Registry) Placed(id string) (*placement.Placed, error) {
	return as[*placement.Placed](r.Definition(placement.PlacedFeatures, id))
}

// Biome returns a biome by id. It fails if any of the biome's features does,
// which Listing and decoration do not.
func (r *Registry) Biome(id string) (*biome.Biome, error) {
	return as[*biome.Biome](r.Definition(biome.Family, id))
}

func as[T codec.Definition](def codec.Definition, err error) (T, error) {
	typed, _ := def.(T)
	return typed, err
}

// Rules returns what a world needs from the packs. It is always the same pointer.
func (r *Registry) Rules() *world.Rules { return r.rules() }

// engineTag returns the members of a tag that the engine itself reads.
func (r *Registry) engineTag(registry, id string) []string {
	members, err := r.Tag(registry, id)
	if err != nil {
		r.Warn(fmt.Errorf("the game would drop the %s #%s; hzsh uses what is sound in it: %w", Noun(TagsOf(registry)), id, err))
	}
	return members
}

// climate decodes a biome without its features.
func (r *Registry) climate(b world.Biome) world.Climate {
	return r.climates.Get(b, func() world.Climate {
		var def *biome.Biome
		tree, err := r.tree(Biomes, b.String())
		if err == nil {
			tree = tree.Clone().Set("features", jsontree.NewArray())
			def, err = as[*biome.Biome](r.Codec().DecodeFile(biome.Family, b.String(), tree))
		}
		if err != nil {
			r.Warn(fmt.Errorf("%s is taken to be temperate: %w", b, err))
			return world.Temperate
		}
		return r.modifyClimate(b.String(), def.Climate())
	})
}

// Decorator returns a decorator for a world of the dimension. Unless the options
// say otherwise, a biome from elsewhere brings its own order, and a feature that
// is broken or is a mod's is skipped with a warning. A name in options.Only may
// leave out its namespace.
func (r *Registry) Decorator(dimension string, options decorate.Options) (*decorate.Decorator, error) {
	order, err := r.Order(dimension)
	if err != nil {
		return nil, err
	}
	options.Only = slices.Clone(options.Only)
	for i, name := range options.Only {
		options.Only[i] = resource.Qualify(name)
	}
	if options.ForeignBiome == nil {
		options.ForeignBiome = r.foreignOrder
	}
	if options.Skip == nil {
		options.Skip = r.skip
	}
	return decorate.New(order, options), nil
}

// skip warns of a feature that decoration passes over. With no game data that
// would be each of the game's own, which get one warning between them.
func (r *Registry) skip(name string, err error) {
	if r.Vanilla() == nil && resource.InGame(name) && !r.Has(PlacedFeatures, name) {
		r.Warn(errors.New("the game's own features are skipped; " + r.noGameData()))
		return
	}
	r.Warn(fmt.Errorf("%s is skipped: %w", name, err))
}

// foreignOrder is BiomeOrder, except that a biome which no pack defines, as in
// a modded save, has no features.
func (r *Registry) foreignOrder(biomeID string) (*decorate.Order, error) {
	if err := r.Exists(Biomes, biomeID); err != nil {
		r.Warn(fmt.Errorf("%s is not decorated: %w", biomeID, err))
		return nil, nil
	}
	return r.BiomeOrder(biomeID)
}
