package block

// Family is a class of blocks that survive, react to their neighbours and are
// drawn in the same way.
type Family uint8

// The families. New ones are added at the end.
const (
	FamilyPlain Family = iota // no behaviour that generation meets
	FamilyAir
	FamilyLiquid
	FamilyBubbleColumn
	FamilyGlass     // see-through cubes: glass, ice, slime
	FamilySnowySoil // grass block, podzol, mycelium
	FamilyFalling   // sand, gravel, concrete powder, anvils, the dragon egg
	FamilyLeaves
	FamilyCreakingHeart

	FamilyPlant       // one block high, on a soil that a tag names
	FamilyDoublePlant // tall grass and tall flowers; see also IsDoublePlant
	FamilyCrop
	FamilyPitcherCrop
	FamilyMushroom
	FamilyCactus
	FamilyCactusFlower
	FamilySugarCane
	FamilyBamboo
	FamilyBambooSapling
	FamilyPropagule
	FamilySmallDripleaf
	FamilyBigDripleaf
	FamilyBigDripleafStem
	FamilyCocoa
	FamilyChorusPlant
	FamilyChorusFlower

	FamilySeagrass
	FamilyTallSeagrass
	FamilySeaPickle
	FamilyLilyPad
	FamilyFrogspawn
	FamilyCoral // plants and floor fans, live and dead
	FamilyCoralWallFan
	FamilyCoralBlock // live ones only

	FamilyGrowingPlant // tips and bodies of kelp, and of cave, weeping and twisting vines
	FamilyVine
	FamilyMultiface // glow lichen, sculk vein, resin clump
	FamilyHangingMoss
	FamilyHangingRoots
	FamilySporeBlossom
	FamilySpeleothem  // pointed dripstone, sulfur spike
	FamilyWallMounted // shelf mushroom, ladder, tripwire hook, wall torches
	FamilyAmethystCluster

	FamilyLeafLitter
	FamilyCarpet
	FamilyMossyCarpet // pale moss carpet, which climbs walls
	FamilySnowLayer
	FamilyFarmland
	FamilyDirtPath
	FamilyFire
	FamilySoulFire

	FamilyTorch
	FamilyCandle
	FamilyLantern
	FamilyHangingSign // those that hang from a ceiling
	FamilyCake
	FamilySign     // standing signs and banners
	FamilyWallSign // wall signs and wall banners
	FamilyRail
	FamilyDiode // repeater, comparator
	FamilyPressurePlate
	FamilyRedstoneWire
	FamilySwitch // buttons, lever
	FamilyBell
	FamilyDoor
	FamilyScaffolding
	FamilyPistonHead

	FamilyStairs
	FamilySlab
	FamilyWall
	FamilyFence
	FamilyFenceGate
	FamilyPane // glass panes and metal bars
	FamilyTrapdoor
	FamilyBed
	FamilyChest // those that pair up
	FamilyShulkerBox

	FamilyHugeMushroom // the caps and the stem

	FamilyPotentSulfur
	FamilyCampfire
	FamilyTripwire
	FamilyObserver
	FamilyNoteBlock
	FamilyNetherPortal
)

// IsDoublePlant reports whether f's blocks are plants with a lower and an upper Half.
func (f Family) IsDoublePlant() bool {
	return f == FamilyDoublePlant || f == FamilyPitcherCrop || f == FamilySmallDripleaf || f == FamilyTallSeagrass
}
