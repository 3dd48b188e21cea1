package block

import "slices"

// cubeWith is the kind of an opaque cube that only its properties set apart.
func cubeWith(properties ...*Property) *kind {
	return newKind(FamilyPlain, opaque, fullCube, properties...)
}

// plantWith is the kind of a small plant that features do not count as replaceable.
func plantWith(properties ...*Property) *kind {
	return newKind(FamilyPlant, 0, bodiless, properties...)
}

// fourSides returns the horizontal members of a per-side array, and further properties.
func fourSides(sides [6]*Property, more ...*Property) []*Property {
	return slices.Concat(sides[2:], more)
}

func sixSides(more ...*Property) []*Property { return slices.Concat(booleanSides[:], more) }

// The kinds that more than one part of the catalog uses. The others are stated
// beside their blocks.
var (
	cube    = cubeWith()
	pillar  = cubeWith(Axis)
	glass   = newKind(FamilyGlass, solid, fullCube)
	falling = newKind(FamilyFalling, opaque, fullCube)
	carpet  = newKind(FamilyCarpet, occludes, flat)

	stairs = newKind(FamilyStairs, opaque, stairsShape, HorizontalFacing, StairsHalf, StairsShape, Waterlogged)
	slab   = newKind(FamilySlab, opaque, slabShape, SlabType, Waterlogged)
	fence  = newKind(FamilyFence, opaque, fenceShape, fourSides(booleanSides, Waterlogged)...)
	pane   = newKind(FamilyPane, solid, fenceShape, fourSides(booleanSides, Waterlogged)...)

	door     = newKind(FamilyDoor, solid, doorShape, HorizontalFacing, Half, hinge, open, powered)
	trapdoor = newKind(FamilyTrapdoor, solid, trapdoorShape, HorizontalFacing, StairsHalf, open, powered, Waterlogged)
	button   = newKind(FamilySwitch, 0, bodiless, AttachFace, HorizontalFacing, powered)
	plate    = newKind(FamilyPressurePlate, solid, bodiless, powered)

	chain   = newKind(FamilyPlain, solid, chainShape, Axis, Waterlogged)
	chest   = newKind(FamilyChest, opaque|entity, chestShape, HorizontalFacing, chestType, Waterlogged)
	lantern = newKind(FamilyLantern, solid, lanternShape, Hanging, Waterlogged)
	pot     = newKind(FamilyPlain, 0, standing)
)
