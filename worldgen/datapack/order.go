package datapack

import (
	"fmt"
	"slices"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Listings returns the feature lists that a dimension's generator uses, in the
// order of its biomes. A faulty biome is warned of, and counts as far as it can
// be read.
func (r *Registry) Listings(dimension string) ([]*biome.Listing, error) {
	d, err := r.Dimension(dimension)
	if err != nil {
		return nil, err
	}
	var listings []*biome.Listing
	for _, id := range d.Biomes {
		if r.Has(Biomes, id) {
			listings = append(listings, r.flatten(d.Flat, r.usableListing(id)))
		}
	}
	if len(listings) > 0 && len(listings) < len(d.Biomes) {
		r.Warn(fmt.Errorf("%d of the %d biomes of %s are missing, so its features will not get the game's seeds; %s",
			len(d.Biomes)-len(listings), len(d.Biomes), d.Name, r.noGameData()))
	}
	return listings, nil
}

func (r *Registry) usableListing(biomeID string) *biome.Listing {
	listing, err := r.Listing(biomeID)
	if err != nil {
		r.Warn(fmt.Errorf("the features of %s cannot all be read, which may shift the seeds of others: %w", biomeID, err))
	}
	return listing
}

// flatten returns what a superflat generator keeps of its biome's features.
func (r *Registry) flatten(flat *generator.Flat, listing *biome.Listing) *biome.Listing {
	if flat == nil {
		return listing
	}
	kept := &biome.Listing{Biome: listing.Biome, Steps: make([][]biome.Entry, max(len(listing.Steps), len(biome.Steps)))}
	if flat.Features && (!flat.IsVoid() || listing.Biome == "minecraft:the_void") {
		copy(kept.Steps, listing.Steps)
		kept.Steps[biome.UndergroundStructures], kept.Steps[biome.SurfaceStructures] = nil, nil
	}
	if flat.Lakes {
		l, nowhere := lister{registry: r, listing: kept}, new(jsontree.Node)
		kept.Steps[biome.Lakes] = []biome.Entry{
			l.named("minecraft:lake_lava_underground", nowhere),
			l.named("minecraft:lake_lava_surface", nowhere),
		}
	}
	kept.Steps[biome.TopLayerModification] = slices.Concat(kept.Steps[biome.TopLayerModification], r.lateLayers(flat))
	return kept
}

// lateLayers returns a fill_layer for each level that a superflat generator leaves out of its terrain.
func (r *Registry) lateLayers(flat *generator.Flat) (entries []biome.Entry) {
	for height, level := range flat.Levels() {
		if level == block.Air || !generator.PlacedLate(level, r.Rules().Tags) {
			continue
		}
		fill := jsontree.NewObject().Set("type", jsontree.NewString("fill_layer")).
			Set("height", jsontree.NewInt(int64(height))).Set("state", codec.StateObject(level))
		placed := jsontree.NewObject().Set("feature", fill).Set("placement", jsontree.NewArray())
		entries = append(entries, biome.Entry{Name: fmt.Sprintf("superflat[%d]", height), Source: &inlinePlaced{registry: r, node: placed}})
	}
	return entries
}

// Order returns a dimension's order of features. It decodes none of them.
func (r *Registry) Order(dimension string) (*decorate.Order, error) {
	dimension = resource.Qualify(dimension)
	return r.orders.Try(key{Dimensions, dimension}, func() (*decorate.Order, error) {
		listings, err := r.Listings(dimension)
		if err != nil {
			return nil, err
		}
		order, err := r.mergeListings(listings)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dimension, err)
		}
		return order, nil
	})
}

// DimensionsOf returns the dimensions that place a biome's features, in the order
// of DimensionIDs. A faulty dimension is warned of and left out.
func (r *Registry) DimensionsOf(biomeID string) []string {
	return slices.DeleteFunc(r.DimensionIDs(), func(id string) bool {
		d := r.usableDimension(id)
		return d == nil || !slices.Contains(d.Biomes, resource.Qualify(biomeID)) || d.Flat != nil && !d.Flat.Features
	})
}

func (r *Registry) usableDimension(id string) *Dimension {
	d, err := r.Dimension(id)
	if err != nil {
		r.Warn(fmt.Errorf("the dimension %s is left out: %w", id, err))
	}
	return d
}

// BiomeOrder returns the order of the first dimension that has the biome. A biome
// that no dimension uses is ordered alone: the game never merges such biomes, and
// merging them could make a cycle that it would never meet.
func (r *Registry) BiomeOrder(biomeID string) (*decorate.Order, error) {
	biomeID = resource.Qualify(biomeID)
	return r.orders.Try(key{Biomes, biomeID}, func() (*decorate.Order, error) {
		if err := r.Exists(Biomes, biomeID); err != nil {
			return nil, err
		}
		if dimensions := r.DimensionsOf(biomeID); len(dimensions) > 0 {
			return r.Order(dimensions[0])
		}
		return decorate.NewOrder([]*biome.Listing{r.usableListing(biomeID)})
	})
}

// A Home is where a placed feature generates.
type Home struct {
	Dimension string   // "" if no dimension has a biome that lists it
	Biomes    []string // those of the dimension that list it, in the dimension's order
	decorate.Slot
}

// Home returns where a placed feature generates, and so with which seed: in the
// preferred dimension, which may be "", else in the first other that has it, else
// in a biome that no dimension uses. It reports false if no biome lists it. It
// decodes no feature. An order with a cycle is warned of, and the first biome is
// then ordered alone. The Biomes are shared, and must not be changed.
func (r *Registry) Home(placedID, preferred string) (Home, bool) {
	home := r.homes.Get([2]string{placedID, preferred}, func() Home { return r.findHome(resource.Qualify(placedID), preferred) })
	return home, home.Biomes != nil
}

func (r *Registry) findHome(placedID, preferred string) Home {
	dimensions := r.DimensionIDs()
	if preferred != "" {
		dimensions = resource.Distinct(append([]string{resource.Qualify(preferred)}, dimensions...))
	}
	for _, dimension := range dimensions {
		if r.usableDimension(dimension) == nil {
			continue
		}
		if home, ok := r.homeIn(dimension, placedID); ok {
			return home
		}
	}
	for _, id := range r.IDs(Biomes) {
		if slot, ok := slotAlone(r.usableListing(id), placedID); ok {
			return Home{Biomes: []string{id}, Slot: slot}
		}
	}
	return Home{}
}

func (r *Registry) homeIn(dimension, placedID string) (Home, bool) {
	home := Home{Dimension: dimension}
	listings, _ := r.Listings(dimension) // the dimension is known to be sound
	for _, listing := range slices.Backward(listings) {
		if slot, ok := slotAlone(listing, placedID); ok {
			home.Biomes, home.Slot = append(home.Biomes, listing.Biome), slot
		}
	}
	if len(home.Biomes) == 0 {
		return Home{}, false
	}
	slices.Reverse(home.Biomes)
	if order, err := r.Order(dimension); err != nil {
		r.Warn(fmt.Errorf("%w; the game would crash, so each feature takes its index from one biome alone", err))
	} else {
		home.Slot, _ = order.Find(placedID)
	}
	return home, true
}

// slotAlone finds a feature in the order of one biome, which is the biome's own.
func slotAlone(listing *biome.Listing, name string) (decorate.Slot, bool) {
	for step, entries := range listing.Steps {
		if i := slices.IndexFunc(entries, func(e biome.Entry) bool { return e.Name == name }); i >= 0 {
			return decorate.Slot{Step: step, Index: i}, true
		}
	}
	return decorate.Slot{}, false
}
