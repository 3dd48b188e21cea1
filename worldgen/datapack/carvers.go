package datapack

import (
	"errors"
	"fmt"
	"slices"

	"hzsh/worldgen/carver"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
)

// Carvers returns those that dig in a biome, with its modifiers applied. It decodes none
// of the biome's features. A mod's carver is warned of, and digs nothing.
func (r *Registry) Carvers(biomeID string) ([]carver.Carver, error) {
	tree, err := r.tree(Biomes, biomeID)
	if err != nil {
		return nil, fmt.Errorf("the carvers of %s are unknown: %w", biomeID, err)
	}
	carvers, err := r.usableCarvers(biomeID, tree.Get("carvers"))
	if err != nil {
		return nil, err
	}
	for _, m := range r.modifiersOf(biomeID) {
		named, err := r.usableCarvers(m.File.ID, m.Carvers)
		switch {
		case err != nil:
			r.Warn(fmt.Errorf("the biome modifier %s is not applied: %w", m.File.ID, err))
		case m.Action == mod.AddCarvers:
			carvers = append(carvers, named...)
		default:
			carvers = slices.DeleteFunc(carvers, func(c carver.Carver) bool { return slices.Contains(named, c) })
		}
	}
	return carvers, nil
}

// DecodeCarvers decodes a set of carvers, which may be nil, from the file of an id.
func (r *Registry) DecodeCarvers(id string, set *jsontree.Node) ([]carver.Carver, error) {
	if set == nil {
		return nil, nil
	}
	decoded, err := codec.DecodeValue[codec.Set[carver.Carver]](r.Codec(), id, set)
	return decoded.Items, err
}

// usableCarvers is DecodeCarvers with a stand-in for each that is of a mod's type.
func (r *Registry) usableCarvers(id string, set *jsontree.Node) ([]carver.Carver, error) {
	carvers, err := r.DecodeCarvers(id, set)
	problems, _ := errors.AsType[codec.Problems](err)
	if err == nil || slices.ContainsFunc(problems, func(p *codec.Problem) bool { return !p.Modded }) {
		return carvers, err
	}
	members := set.Items
	if set.Kind == jsontree.String {
		ids, _ := codec.DecodeIDs(r.Codec(), id, Carvers, set) // it has been found sound
		for _, member := range ids {
			members = append(members, jsontree.NewString(member))
		}
	} else if set.Kind == jsontree.Object {
		members = []*jsontree.Node{set}
	}
	carvers = nil
	for _, member := range members {
		one, err := r.DecodeCarvers(id, member)
		if err != nil {
			r.Warn(fmt.Errorf("the terrain lacks the caves of a mod's carver: %w", err))
			one = []carver.Carver{carver.StandIn()}
		}
		carvers = append(carvers, one...)
	}
	return carvers, nil
}
