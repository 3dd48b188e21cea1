package survival

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

// Raw brightness that crops need, and that small mushrooms shun.
const (
	cropLight     = 8
	mushroomLight = 13
)

var (
	chorusPlantBlock = block.Must("chorus_plant")

	vegetation       = nextTo(tag.SupportsVegetation, geom.Down)
	bamboo           = nextTo(tag.SupportsBamboo, geom.Down)
	plantedPropagule = nextTo(tag.SupportsMangrovePropagule, geom.Down)
	hangingPropagule = nextTo(tag.SupportsHangingMangrovePropagule, geom.Up)
	soils            = soilsByPlant()

	upperPlant      = &rule{"its lower half below", geom.Down, site.onLowerHalf}
	crop            = &rule{"light of 8 or more, and #supports_crops below", geom.Down, site.holdsCrop}
	mushroom        = &rule{"#overrides_mushroom_light_requirement below, or light under 13 and an opaque cube below", geom.Down, site.holdsMushroom}
	cactus          = &rule{"cactus or #supports_cactus below, no solid block or lava beside, and no liquid above", geom.Down, site.holdsCactus}
	cactusFlower    = &rule{"#support_override_cactus_flower or a sturdy centre below", geom.Down, site.holdsCactusFlower}
	sugarCane       = &rule{"sugar cane below, or #supports_sugar_cane with water beside it", geom.Down, site.holdsSugarCane}
	smallDripleaf   = &rule{"#supports_small_dripleaf below, or #supports_vegetation under source water", geom.Down, site.holdsSmallDripleaf}
	bigDripleaf     = &rule{"big dripleaf or #supports_big_dripleaf below", geom.Down, site.holdsBigDripleaf}
	bigDripleafStem = &rule{"a stem or #supports_big_dripleaf below, and more big dripleaf above", geom.Down, site.holdsDripleafStem}
	chorusPlant     = &rule{"chorus plant or #supports_chorus_plant below it or below a branch beside it", geom.Down, site.holdsChorusPlant}
	chorusFlower    = &rule{"chorus plant or #supports_chorus_flower below, or one chorus plant beside in open air", geom.Down, site.holdsChorusFlower}

	cocoa = onEachSide(tag.SupportsCocoa.String(), func(at site, d geom.Direction) bool {
		return at.r.Tags.Has(tag.SupportsCocoa, at.neighbour(d))
	})
)

// nextTo is the rule that the neighbour toward d is in a tag.
func nextTo(t tag.Block, d geom.Direction) *rule {
	return &rule{t.String() + " " + place(d), d, func(at site) bool { return at.r.Tags.Has(t, at.neighbour(d)) }}
}

// soilsByPlant returns the rule of each block of FamilyPlant, indexed by block.
func soilsByPlant() []*rule {
	rules := make([]*rule, len(block.All()))
	for b := range rules {
		rules[b] = vegetation
	}
	for soil, plants := range map[tag.Block][]string{
		tag.SupportsDryVegetation: {"dead_bush", "short_dry_grass", "tall_dry_grass"},
		tag.SupportsAzalea:        {"azalea", "flowering_azalea"},
		tag.SupportsWitherRose:    {"wither_rose"},
		tag.SupportsNetherSprouts: {"nether_sprouts"},
		tag.SupportsNetherWart:    {"nether_wart"},
		tag.SupportsCrimsonFungus: {"crimson_fungus"},
		tag.SupportsWarpedFungus:  {"warped_fungus"},
		tag.SupportsCrimsonRoots:  {"crimson_roots"},
		tag.SupportsWarpedRoots:   {"warped_roots"},
		tag.SupportsPumpkinStem:   {"pumpkin_stem", "attached_pumpkin_stem"},
		tag.SupportsMelonStem:     {"melon_stem", "attached_melon_stem"},
	} {
		for _, name := range plants {
			rules[block.Must(name)] = nextTo(soil, geom.Down)
		}
	}
	return rules
}

func (at site) onLowerHalf() bool {
	below := at.below()
	return below.Is(at.state.Block()) && !isUpperHalf(below)
}

func (at site) holdsCrop() bool {
	return at.r.BrightAs(at.pos, cropLight) && at.r.Tags.Has(tag.SupportsCrops, at.below())
}

func (at site) holdsMushroom() bool {
	below := at.below()
	return at.r.Tags.Has(tag.OverridesMushroomLightRequirement, below) ||
		!at.r.BrightAs(at.pos, mushroomLight) && below.SolidRender()
}

func (at site) holdsCactus() bool {
	for _, d := range geom.Horizontals {
		if at.neighbour(d).Solid() || at.r.Tags.HasFluid(tag.LavaFluids, at.r.Fluid(at.pos.Side(d))) {
			return false
		}
	}
	below := at.below()
	return (below.Is(at.state.Block()) || at.r.Tags.Has(tag.SupportsCactus, below)) && !at.above().Liquid()
}

func (at site) holdsCactusFlower() bool {
	return at.r.Tags.Has(tag.SupportOverrideCactusFlower, at.below()) || at.r.SturdyCenter(at.pos.Down(1), geom.Up)
}

func (at site) holdsSugarCane() bool {
	below := at.below()
	if below.Is(at.state.Block()) {
		return true
	}
	if !at.r.Tags.Has(tag.SupportsSugarCane, below) {
		return false
	}
	for _, d := range geom.Horizontals {
		bank := at.pos.Down(1).Side(d)
		state, fluid := at.r.Block(bank), at.r.Fluid(bank)
		if at.r.Tags.HasFluid(tag.SupportsSugarCaneAdjacentlyFluids, fluid) || at.r.Tags.Has(tag.SupportsSugarCaneAdjacently, state) {
			return true
		}
	}
	return false
}

func (at site) holdsSmallDripleaf() bool {
	below := at.below()
	return at.r.Tags.Has(tag.SupportsSmallDripleaf, below) ||
		at.r.Fluid(at.pos).Fluid() == block.WaterFluid && at.r.Tags.Has(tag.SupportsVegetation, below)
}

func isBigDripleaf(s block.State) bool {
	return s.Family() == block.FamilyBigDripleaf || s.Family() == block.FamilyBigDripleafStem
}

func (at site) holdsBigDripleaf() bool {
	below := at.below()
	return isBigDripleaf(below) || at.r.Tags.Has(tag.SupportsBigDripleaf, below)
}

func (at site) holdsDripleafStem() bool {
	below, above := at.below(), at.above()
	return (below.Is(at.state.Block()) || at.r.Tags.Has(tag.SupportsBigDripleaf, below)) && isBigDripleaf(above)
}

func (at site) holdsChorusPlant() bool {
	rooting := func(s block.State) bool { return s.Is(chorusPlantBlock) || at.r.Tags.Has(tag.SupportsChorusPlant, s) }
	below := at.below()
	enclosed := !at.above().IsAir() && !below.IsAir()
	for _, d := range geom.Horizontals {
		if !at.neighbour(d).Is(chorusPlantBlock) {
			continue
		}
		if enclosed {
			return false
		}
		if rooting(at.r.Block(at.pos.Side(d).Down(1))) {
			return true
		}
	}
	return rooting(below)
}

func (at site) holdsChorusFlower() bool {
	below := at.below()
	if below.Is(chorusPlantBlock) || at.r.Tags.Has(tag.SupportsChorusFlower, below) {
		return true
	}
	if !below.IsAir() {
		return false
	}
	onBranch := false
	for _, d := range geom.Horizontals {
		switch beside := at.neighbour(d); {
		case beside.Is(chorusPlantBlock) && !onBranch:
			onBranch = true
		case !beside.IsAir():
			return false
		}
	}
	return onBranch
}
