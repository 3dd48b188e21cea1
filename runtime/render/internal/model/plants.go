package model

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

func (b builder) plant() bool {
	switch b.state.Family() {
	case block.FamilyPlant, block.FamilyCrop, block.FamilyMushroom, block.FamilyCactusFlower, block.FamilyBambooSapling, block.FamilySeagrass:
		b.lowPlant()
	case block.FamilyDoublePlant, block.FamilyTallSeagrass, block.FamilyPitcherCrop, block.FamilySmallDripleaf:
		b.tallPlant()
	case block.FamilySugarCane:
		b.cross(b.painted(canes))
	case block.FamilyGrowingPlant, block.FamilyBigDripleafStem:
		b.climber()
	case block.FamilyHangingMoss, block.FamilyHangingRoots:
		b.cross(b.painted(tuft).flipped())
	case block.FamilySporeBlossom:
		b.cross(bloom.in(b.Color, stalk).flipped())
	case block.FamilyPropagule:
		b.cross(b.painted(strand))
	case block.FamilyCoral:
		b.cross(b.painted(antlers))
	case block.FamilyCoralWallFan:
		b.sheet(geom.Down, 8, b.painted(rosette))
	case block.FamilyVine, block.FamilyMultiface:
		b.clinging()
	case block.FamilyLilyPad, block.FamilyFrogspawn:
		b.sheet(geom.Down, 1, b.painted(pad))
	case block.FamilyLeafLitter:
		b.scattered(b.number("segment_amount"))
	case block.FamilyBigDripleaf:
		b.cross(b.painted(strand))
		b.sheet(geom.Up, 1, b.painted(pad))
	case block.FamilyCactus:
		b.box(post(14, 0, Unit), topped(framed(b.Color), furrowed(b.Color), framed(b.Color)))
	case block.FamilyBamboo:
		b.bamboo()
	case block.FamilyCocoa:
		b.solid(turned(span(5, 4, 1, 11, 12, 7), b.facing()))
	case block.FamilyChorusPlant:
		b.chorus()
	default:
		return false
	}
	return true
}

// painted draws a figure in the block's colour alone.
func (b builder) painted(f figure) Texture { return f.in(b.Color, Shade(b.Color, 80)) }

func (b builder) lowPlant() {
	switch {
	case b.named("petals", "wildflowers"):
		b.scattered(b.number("flower_amount"))
	case b.named("azalea"):
		b.box(post(Unit, 7, Unit), all(b.foliage()))
		b.box(post(2, 0, 7), all(grainy(twig, 6)))
	case b.named("mushroom", "fungus"):
		b.cross(toadstool.in(b.Color, cream))
	case b.named("sapling"):
		b.cross(sapling.in(b.Color, twig))
	case b.named("berry", "firefly"):
		b.cross(bush.in(stalk, berry))
	case b.named("dead_bush", "fern"):
		b.cross(b.painted(antlers))
	case b.named("bush", "shrub"):
		b.cross(b.painted(bush))
	case b.named("grass", "roots", "sprouts", "wart", "stem") || b.state.Family() == block.FamilyCrop:
		b.cross(b.painted(tuft))
	default:
		b.cross(flower.in(b.Color, stalk))
	}
}

func (b builder) tallPlant() {
	green, upper := b.named("grass", "fern", "dripleaf"), b.value("half") == "upper"
	b.UpperHalf = upper
	switch {
	case green && upper:
		b.cross(b.painted(tuft))
	case green:
		b.cross(b.painted(blades))
	case upper:
		b.cross(bloom.in(b.Color, stalk))
	default:
		b.cross(strand.in(stalk, Shade(stalk, 80)))
	}
}

func (b builder) climber() {
	b.Glows = b.value("berries") == "true"
	if b.Glows {
		b.cross(strand.in(amber, b.Color))
	} else {
		b.cross(b.painted(strand))
	}
}

func (b builder) clinging() {
	f := blotches
	if b.state.Family() == block.FamilyVine {
		f = creeper
	}
	for _, d := range geom.Directions {
		if b.joins(d) {
			b.sheet(d, 1, f.in(Shade(b.Color, 120), b.Color))
		}
	}
}

// scattered strews the ground with petals or leaves, in one to four measures.
func (b builder) scattered(amount int32) {
	t := grainy(b.Color, 16)
	for i := range t {
		if noise(i, 3+int(b.facing()), 100) >= 8+7*int(amount) {
			t[i].A = 0
		}
	}
	b.sheet(geom.Down, 1, t)
}

func (b builder) bamboo() {
	b.box(post(4, 0, Unit), all(layered(b.Color)))
	if b.value("leaves") != "none" {
		b.cross(b.painted(antlers))
	}
}

func (b builder) chorus() {
	b.solid(post(10, 3, 13))
	for _, d := range geom.Directions {
		if b.joins(d) {
			b.solid(pointed(post(8, 13, Unit), d))
		}
	}
}
