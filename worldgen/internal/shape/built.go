package shape

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

var (
	bedPart     = block.Must("red_bed").Property("part")
	bedOccupied = block.Must("red_bed").Property("occupied")
	chestType   = block.Must("chest").Property("type")

	hayBlock     = block.Must("hay_block")
	copperChests = block.Matching("*copper_chest")

	// unjoinable are cubes that fences, panes and walls do not reach out to, beside leaves and shulker boxes.
	unjoinable = block.NewSet(block.Must("barrier"), block.Must("melon"),
		block.Must("pumpkin"), block.Must("carved_pumpkin"), block.Must("jack_o_lantern"))
)

func facing(s block.State) geom.Direction { return s.Direction(block.HorizontalFacing) }

// stairs turn a corner with crosswise stairs in front of them or behind.
func (c change) stairs() block.State {
	if !c.side.Horizontal() {
		return c.state
	}
	ahead := facing(c.state)
	corner := func(kind string, turn geom.Direction) block.State {
		if turn == ahead.CounterClockwise() {
			return with(c.state, block.StairsShape, kind+"_left")
		}
		return with(c.state, block.StairsShape, kind+"_right")
	}
	if turn, ok := c.stairsToward(ahead); ok && turn.Axis() != ahead.Axis() && !c.stairsRunOn(turn.Opposite()) {
		return corner("outer", turn)
	}
	if turn, ok := c.stairsToward(ahead.Opposite()); ok && turn.Axis() != ahead.Axis() && !c.stairsRunOn(turn) {
		return corner("inner", turn)
	}
	return with(c.state, block.StairsShape, "straight")
}

// stairsToward returns the facing of the neighbour toward d, if it is stairs the same way up.
func (c change) stairsToward(d geom.Direction) (geom.Direction, bool) {
	n := c.look(d)
	return facing(n), n.Family() == block.FamilyStairs && n.Value(block.StairsHalf) == c.state.Value(block.StairsHalf)
}

func (c change) stairsRunOn(d geom.Direction) bool {
	theirs, ok := c.stairsToward(d)
	return ok && theirs == facing(c.state)
}

// joinsFace reports whether the neighbour offers a whole face to join.
func (c change) joinsFace() bool {
	n := c.r.Shaped(c.neighbour, c.pos.Side(c.side))
	return n.Sturdy(c.side.Opposite()) && !unjoinable.Has(n) && n.Family() != block.FamilyLeaves && !c.r.Tags.Has(tag.ShulkerBoxes, n)
}

func (c change) joinsGate() bool {
	return c.neighbour.Family() == block.FamilyFenceGate && facing(c.neighbour).Axis() != c.side.Axis()
}

func (c change) joinsPaneOrWall() bool {
	return c.neighbour.Family() == block.FamilyPane || c.r.Tags.Has(tag.Walls, c.neighbour)
}

func (c change) fence() block.State {
	if !c.side.Horizontal() {
		return c.state
	}
	tags := c.r.Tags
	alike := tags.Has(tag.Fences, c.neighbour) && tags.Has(tag.WoodenFences, c.neighbour) == tags.Has(tag.WoodenFences, c.state)
	return c.state.WithBool(block.Side(c.side), c.joinsFace() || alike || c.joinsGate())
}

func (c change) pane() block.State {
	if !c.side.Horizontal() {
		return c.state
	}
	return c.state.WithBool(block.Side(c.side), c.joinsFace() || c.joinsPaneOrWall())
}

func (c change) wall() block.State {
	s, above := c.state, c.neighbour
	if c.side == geom.Down {
		return s
	}
	if c.side.Horizontal() {
		above = c.look(geom.Up)
	}
	for _, d := range geom.Horizontals {
		joined := hasWallSide(s, d)
		if d == c.side {
			joined = c.joinsFace() || c.joinsPaneOrWall() || c.joinsGate()
		}
		s = with(s, block.WallSide(d), wallHeight(joined, above, d))
	}
	return s.WithBool(block.Side(geom.Up), c.needsPost(s, above))
}

// wallHeight raises an arm to meet the block above.
func wallHeight(joined bool, above block.State, d geom.Direction) string {
	switch {
	case !joined:
		return "none"
	case above.CoversArm(d):
		return "tall"
	}
	return "low"
}

// needsPost reports whether the wall s is anything but a straight run with nothing to carry.
func (c change) needsPost(s, above block.State) bool {
	north, east := hasWallSide(s, geom.North), hasWallSide(s, geom.East)
	tallAlong := func(d geom.Direction) bool {
		return s.Value(block.WallSide(d)) == "tall" && s.Value(block.WallSide(d.Opposite())) == "tall"
	}
	switch {
	case above.Family() == block.FamilyWall && above.Bool(block.Side(geom.Up)),
		north != hasWallSide(s, geom.South), east != hasWallSide(s, geom.West), !north && !east:
		return true
	case tallAlong(geom.North), tallAlong(geom.East):
		return false
	}
	return c.r.Tags.Has(tag.WallPostOverride, above) || above.CoversPost()
}

func (c change) fenceGate() block.State {
	if c.side.Axis() != facing(c.state).Clockwise().Axis() {
		return c.state
	}
	return c.state.WithBool(block.InWall, c.r.Tags.Has(tag.Walls, c.neighbour) || c.r.Tags.Has(tag.Walls, c.look(c.side.Opposite())))
}

// door copies its other half, even that of another kind of door.
func (c change) door() block.State {
	switch {
	case c.side != otherHalfSide(c.state):
		return c.breakIfSupportLost()
	case c.neighbour.Family() == block.FamilyDoor && c.neighbourIsOtherHalf():
		return with(c.neighbour, block.Half, c.state.Value(block.Half))
	}
	return block.Air
}

func (c change) bed() block.State {
	otherPart := facing(c.state)
	if c.state.Value(bedPart) == "head" {
		otherPart = otherPart.Opposite()
	}
	switch {
	case c.side != otherPart:
		return c.state
	case c.neighbour.Is(c.state.Block()) && c.neighbour.Value(bedPart) != c.state.Value(bedPart):
		return c.state.WithBool(bedOccupied, c.neighbour.Bool(bedOccupied))
	}
	return block.Air
}

// chest pairs up with its like. Copper chests pair whatever their weathering,
// and a half then takes on its partner's.
func (c change) chest() block.State {
	if !copperChests.Has(c.state) {
		return c.pairedChest(c.neighbour.Is(c.state.Block()))
	}
	alike := c.r.Tags.Has(tag.CopperChests, c.neighbour) && c.neighbour.Has(chestType)
	s := c.pairedChest(alike)
	if alike && s.Value(chestType) != "single" && partnerSide(s) == c.side {
		return c.neighbour.WithPropertiesOf(s)
	}
	return s
}

// pairedChest joins a half that points at it, and turns single when its partner goes.
func (c change) pairedChest(alike bool) block.State {
	if !alike || !c.side.Horizontal() {
		if partnerSide(c.state) == c.side {
			return with(c.state, chestType, "single")
		}
		return c.state
	}
	theirs := c.neighbour.Value(chestType)
	switch {
	case c.state.Value(chestType) != "single", theirs == "single",
		facing(c.state) != facing(c.neighbour), partnerSide(c.neighbour) != c.side.Opposite():
		return c.state
	case theirs == "left":
		return with(c.state, chestType, "right")
	}
	return with(c.state, chestType, "left")
}

func partnerSide(chest block.State) geom.Direction {
	if chest.Value(chestType) == "left" {
		return facing(chest).Clockwise()
	}
	return facing(chest).CounterClockwise()
}

// bell hangs between two walls where it can, and outlasts the loss of one.
func (c change) bell() block.State {
	attachment, ahead := c.state.Value(block.BellAttachment), facing(c.state)
	wall := c.neighbour
	switch {
	case attachment != "double_wall" && c.supportLost():
		return block.Air
	// The game asks about the wall's far face here, and not the one that holds the bell.
	case attachment == "double_wall" && c.side.Axis() == ahead.Axis() && !wall.Sturdy(c.side):
		return with(c.state, block.BellAttachment, "single_wall").WithDirection(block.HorizontalFacing, c.side.Opposite())
	case attachment == "single_wall" && c.side == ahead.Opposite() && wall.Sturdy(ahead):
		return with(c.state, block.BellAttachment, "double_wall")
	}
	return c.state
}

func (c change) campfire() block.State {
	if c.side != geom.Down {
		return c.state
	}
	return c.state.WithBool(c.own("signal_fire"), c.neighbour.Is(hayBlock))
}
