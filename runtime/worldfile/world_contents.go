package worldfile

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// contentsTag stores all that a chunk holds beside its terrain.
func contentsTag(c *world.Chunk) nbt.Compound {
	return nbt.Compound{
		"block_entities": compounds(c.BlockEntities(), func(e world.BlockEntity) nbt.Compound {
			return nbt.Compound{"pos": savedata.PosArray(e.Pos), "data": e.Data}
		}),
		"entities": compounds(c.Entities(), func(e world.Entity) nbt.Compound {
			return nbt.Compound{"pos": savedata.EntityPos(e), "data": e.Data}
		}),
		"ticks": compounds(c.Ticks(), func(t world.Tick) nbt.Compound {
			return nbt.Compound{
				"pos":    savedata.PosArray(t.Pos),
				"target": nbt.String(t.Target),
				"fluid":  nbt.Bool(t.Fluid),
				"delay":  nbt.Int(t.Delay),
			}
		}),
		"marks": compounds(c.Marks(), func(p geom.Pos) nbt.Compound {
			return nbt.Compound{"pos": savedata.PosArray(p)}
		}),
	}
}

// compounds returns a list with a compound for each item.
func compounds[T any](items []T, tagOf func(T) nbt.Compound) nbt.List {
	var list nbt.List
	for _, item := range items {
		list.Items = append(list.Items, tagOf(item))
	}
	return list
}

func checkContents(record nbt.Compound) error {
	list, _ := nbt.Get[nbt.List](record.Compound("contents"), "block_entities")
	return savedata.CheckBlockEntities(len(list.Items))
}

func readContents(c *world.Chunk, record nbt.Compound) error {
	if err := checkContents(record); err != nil {
		return err
	}
	contents := record.Compound("contents")
	err := eachWithPos(contents, "block_entities", func(p geom.Pos, item nbt.Compound) {
		c.SetBlockEntity(p, item.Compound("data"))
	})
	if err != nil {
		return err
	}
	err = eachWithPos(contents, "marks", func(p geom.Pos, _ nbt.Compound) { c.AddMark(p) })
	if err != nil {
		return err
	}
	err = eachWithPos(contents, "ticks", func(p geom.Pos, item nbt.Compound) {
		isFluid := item.Int("fluid") != 0
		c.AddTick(world.Tick{Pos: p, Target: item.Text("target"), Fluid: isFluid, Delay: item.Int("delay")})
	})
	if err != nil {
		return err
	}
	return savedata.Each(contents, "entities", func(item nbt.Compound) error {
		e, err := savedata.Entity(item, "pos", item.Compound("data"))
		if err != nil {
			return err
		}
		c.AddEntity(e)
		return nil
	})
}

// eachWithPos calls add with each item in a list of the contents, and the position that it gives.
func eachWithPos(contents nbt.Compound, key string, add func(p geom.Pos, item nbt.Compound)) error {
	return savedata.Each(contents, key, func(item nbt.Compound) error {
		p, err := savedata.Pos(item, "pos")
		if err != nil {
			return err
		}
		add(p, item)
		return nil
	})
}
