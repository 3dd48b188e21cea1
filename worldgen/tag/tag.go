// Package tag holds the block and fluid tags that the game reads in code, as
// opposed to those that a feature's JSON names. Packs can change their members,
// so the engine asks a Table. The members built in here let it run with no game
// data at all.
package tag

import "hzsh/worldgen/resource"

// Block is a built-in block tag.
type Block uint8

// The block tags, named as in the game. Code reads the exported ones. The rest are
// members of those, or are named by definitions that must work with no game data.
const (
	// Heightmaps.

	blocksMotion Block = iota
	blocksMotionNoLeaves
	BlocksMotionInHeightmap
	BlocksMotionInHeightmapNoLeaves

	// Ground.

	air
	dirt
	mud
	mossBlocks
	grassBlocks
	substrateOverworld
	sand
	terracotta
	nylium
	BaseStoneOverworld
	baseStoneNether
	Snow
	ice
	Fire
	speleothems

	// Plants.

	Logs
	logsThatBurn
	jungleLogs
	Leaves
	smallFlowers
	flowers
	caveVines
	coralBlocks
	coralPlants
	corals
	wallCorals

	// What carvers and features may replace or stand on.

	Uncarvable
	FeaturesCannotReplace
	lavaPoolStoneCannotReplace
	ReplaceableByTrees
	ReplaceableByMushrooms
	PreventsNearbyLeafDecay
	cannotReplaceBelowTreeTrunk
	beneathTreePodzolReplaceable
	BeneathBambooPodzolReplaceable
	forestRockCanPlaceOn
	iceSpikeReplaceable
	hugeBrownMushroomCanPlaceOn
	hugeRedMushroomCanPlaceOn
	stoneOreReplaceables
	deepslateOreReplaceables
	heightSpecificOreReplaceables
	dripstoneReplaceableBlocks
	cannotPlaceBasaltPillarOn
	mossReplaceable
	geodeInvalidBlocks
	SculkReplaceable
	SculkReplaceableWorldGen
	SculkGrowthInhibitors

	// Survival.

	SupportsVegetation
	SupportsDryVegetation
	SupportsAzalea
	SupportsMangrovePropagule
	SupportsHangingMangrovePropagule
	SupportsWitherRose
	SupportsNetherSprouts
	SupportsNetherWart
	SupportsWarpedFungus
	SupportsCrimsonFungus
	SupportsWarpedRoots
	SupportsCrimsonRoots
	SupportsCrops
	supportsStemCrops
	SupportsPumpkinStem
	SupportsMelonStem
	OverridesMushroomLightRequirement
	SupportsCactus
	SupportOverrideCactusFlower
	SupportsSugarCane
	SupportsSugarCaneAdjacently
	SupportsBamboo
	SupportsSmallDripleaf
	SupportsBigDripleaf
	SupportsCocoa
	SupportsChorusPlant
	SupportsChorusFlower
	SupportsLilyPad
	SupportsFrogspawn
	CannotSupportKelp
	CannotSupportSeagrass
	EnablesBubbleColumnDragDown
	EnablesBubbleColumnPushUp
	CannotSupportSnowLayer
	SupportOverrideSnowLayer
	SoulFireBaseBlocks
	UnstableBottomCenter
	MaintainsFarmland

	// Built blocks, which processors and shape updates tell apart.

	Stairs
	Slabs
	Walls
	Fences
	WoodenFences
	fenceGates
	ShulkerBoxes
	WallPostOverride
	CopperChests
	NetherPortalFrame
	CausesContinuousGeyserEruptions
	CausesPeriodicGeyserEruptions

	blockCount
)

// Name returns the tag's id with its namespace.
func (t Block) Name() string { return resource.Qualify(blockTags[t].name) }

// String returns the tag as people write it, such as #logs.
func (t Block) String() string { return "#" + blockTags[t].name }

// Fluid is a fluid tag that the engine reads.
type Fluid uint8

// The fluid tags. Each is named as in the game, with a suffix that tells it from a block tag.
const (
	WaterFluids Fluid = iota
	LavaFluids
	SupportsLilyPadFluids
	SupportsFrogspawnFluids
	SupportsSugarCaneAdjacentlyFluids

	fluidCount
)

// Name returns the tag's id with its namespace.
func (t Fluid) Name() string { return resource.Qualify(fluidTags[t].name) }

// String returns the tag as people write it, such as #water.
func (t Fluid) String() string { return "#" + fluidTags[t].name }
