package builtins

import (
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
)

var featureOrderFunc = &bind.Func{
	Name: "feature_order", Do: featureOrder,
	Doc: "Returns the ids of each step's placed features, in the order that fixes their indices and so their seeds.\n\n" +
		"Biomes that disagree about an order are an error, as they are to the game.\n\n" +
		"\tbiomes.feature_order({\"lab:heath\": [[\"lab:gorse\", \"lab:fern\"]], \"lab:moor\": [[\"lab:fern\"]]})",
	Params: []bind.Param{
		bind.Opt("source", `"overworld"`, "a dimension, or a dict from each biome to its steps, as lists of ids that need not exist").Completing(datapack.Dimensions),
	},
}

func featureOrder(c *bind.Call) (starlark.Value, error) {
	var order *decorate.Order
	err := c.Unpack(func(v starlark.Value) (err error) {
		order, err = orderOf(sessionOf(c), v)
		return err
	})
	if err != nil {
		return nil, err
	}
	return bind.List(order.Steps(), func(step []biome.Entry) starlark.Value {
		return bind.List(step, func(e biome.Entry) starlark.String { return starlark.String(e.Name) })
	}), nil
}

func orderOf(s *Session, source starlark.Value) (*decorate.Order, error) {
	switch source := source.(type) {
	case starlark.String:
		registry, err := s.workspace.Registry()
		if err != nil {
			return nil, err
		}
		return registry.Order(string(source))
	case *starlark.Dict:
		var listings []*biome.Listing
		entries := 0
		for id, steps := range source.Entries() {
			listing, err := listingOf(id, steps, &entries)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", bind.Brief(id), err)
			}
			listings = append(listings, listing)
		}
		return decorate.NewOrder(listings)
	}
	return nil, fmt.Errorf("got %s, want a dimension or a dict of biomes", bind.Brief(source))
}

// listingOf adds to the count of entries as it goes, since one list can be
// shared by more steps than memory would hold.
func listingOf(id, steps starlark.Value, entries *int) (*biome.Listing, error) {
	listing := new(biome.Listing)
	if err := idArg(&listing.Biome)(id); err != nil {
		return nil, err
	}
	entry := func(e *biome.Entry) func(starlark.Value) error { return idArg(&e.Name) }
	err := listArg(&listing.Steps, func(step *[]biome.Entry) func(starlark.Value) error {
		return func(v starlark.Value) error {
			if *entries += max(starlark.Len(v), 1); *entries > decorate.MaxEntries {
				return fmt.Errorf("the biomes list more than the limit of %d features", decorate.MaxEntries)
			}
			return listArg(step, entry)(v)
		}
	})(steps)
	return listing, err
}
