package workspace

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
)

// A Resolver is a codec.Resolver that asks for its registry each time that a name
// is looked up. So nothing is loaded for a definition that refers to nothing.
// A workspace's is Resolver(ws.Registry).
type Resolver func() (*datapack.Registry, error)

// Codec returns a codec that binds names through r, by the rules for files.
func (r Resolver) Codec() codec.Codec {
	return datapack.NewCodec(r, func(p *codec.Problem) {
		if registry, err := r(); err == nil {
			registry.Warn(p)
		}
	})
}

// Definition implements codec.Resolver.
func (r Resolver) Definition(f *codec.Family, id string) (codec.Definition, error) {
	registry, err := r()
	if err != nil {
		return nil, err
	}
	return registry.Definition(f, id)
}

// Tag implements codec.Resolver.
func (r Resolver) Tag(of, id string) ([]string, error) {
	registry, err := r()
	if err != nil {
		return nil, err
	}
	return registry.Tag(of, id)
}

// Exists implements codec.Resolver.
func (r Resolver) Exists(in, id string) error {
	registry, err := r()
	if err != nil {
		return err
	}
	return registry.Exists(in, id)
}

// Structure implements codec.Resolver.
func (r Resolver) Structure(id string) ([]byte, error) {
	registry, err := r()
	if err != nil {
		return nil, err
	}
	return registry.Structure(id)
}

// Placeable returns the placed feature with an id, or else the feature.
func Placeable(among codec.Resolver, text string) (codec.Definition, error) {
	id, err := resource.ParseFull(text)
	if err != nil {
		return nil, err
	}
	if among.Exists(datapack.PlacedFeatures, id) != nil && among.Exists(datapack.Features, id) == nil {
		return among.Definition(feature.Features, id)
	}
	return among.Definition(placement.PlacedFeatures, id)
}
