package datapack

import (
	"fmt"

	"hzsh/worldgen/carver"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// The methods in this file make a Registry a generator.Packs.

// Terrain returns the terrain of a dimension, given by id.
func (r *Registry) Terrain(dimension string, options generator.Options) (*generator.Terrain, error) {
	dimension = resource.Qualify(dimension)
	d, err := as[*generator.Dimension](r.Definition(generator.Dimensions, dimension))
	if err != nil {
		return nil, err
	}
	return generator.New(d, dimension, r, options)
}

// editions gives the first pack format of each edition of the game's biome lists.
var editions = []struct {
	since   upgrade.Format
	edition climate.Edition
}{{121, climate.Edition26_3}, {107, climate.Edition26_2}, {71, climate.Edition1_21_5}, {61, climate.Edition1_21_4}}

// Edition returns the edition of the game's data. An older jar lacks the newer biomes.
func (r *Registry) Edition() climate.Edition {
	format := upgrade.Current
	if r.Vanilla() != nil {
		format = r.Vanilla().WrittenFor
	}
	for _, e := range editions {
		if format >= e.since {
			return e.edition
		}
	}
	return climate.Edition1_20
}

// Noise returns a noise by id.
func (r *Registry) Noise(id string) (*density.Noise, error) {
	return as[*density.Noise](r.Definition(density.Noises, id))
}

// Carvers returns the carvers of a biome. It decodes none of the biome's features.
func (r *Registry) Carvers(biomeID string) ([]carver.Carver, error) {
	tree, err := r.tree(Biomes, biomeID)
	if err != nil {
		return nil, fmt.Errorf("the carvers of %s are unknown: %w", biomeID, err)
	}
	if tree.Get("carvers") == nil {
		return nil, nil
	}
	set, err := codec.DecodeValue[codec.Set[carver.Carver]](r.Codec(), biomeID, tree.Get("carvers"))
	return set.Items, err
}
