package carver

import "hzsh/worldgen/codec"

// standIn digs nothing.
type standIn struct{ codec.Def }

// StandIn returns a carver that holds the place of a mod's in a biome's list. A carver's
// seed comes from its index there, so those after it still dig where the game's do.
func StandIn() Carver { return &standIn{codec.Custom(Carvers, "stand-in")} }

func (*standIn) probability() float32 { return 0 }
func (*standIn) dig(*digger)          {}
