package end

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

var gatewayBlock = block.MustState("end_gateway")

type gateway struct {
	codec.Def
	Exit  *geom.Pos `default:"null" doc:"Where it leads. If absent, the game finds a place when it is first used."`
	Exact bool      `doc:"Whether travellers arrive at the exit itself rather than at a safe spot nearby."`
}

func (f *gateway) Place(c *placement.Context, origin geom.Pos) bool {
	for p := range sweep.Around(c.Region, origin, 1, 2, 1) {
		switch {
		case p == origin:
			if c.Set(p, gatewayBlock, world.Updated) {
				c.SetBlockEntity(p, f.data())
			}
		case p.Y != origin.Y && p.Manhattan(origin) <= 2: // a plus above and below, each with a tip
			c.Set(p, bedrock, world.Updated)
		default:
			c.Set(p, block.Air, world.Updated)
		}
	}
	return true
}

func (f *gateway) data() nbt.Compound {
	data := nbt.Compound{"id": nbt.String("minecraft:end_gateway"), "Age": nbt.Long(0)}
	if p := f.Exit; p != nil {
		data["exit_portal"] = nbt.IntArray{p.X, p.Y, p.Z}
		if f.Exact {
			data["ExactTeleport"] = nbt.Bool(true)
		}
	}
	return data
}
