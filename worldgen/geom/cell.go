package geom

// The game keeps one biome for each cell of 4 by 4 by 4 blocks. The position of a
// cell is a Pos too, counted in cells.

// BiomeCell returns the cell that holds the block p. Near the cell's sides the block
// may have the biome of a neighbour: world.Zoom decides that.
func (p Pos) BiomeCell() Pos { return Pos{p.X >> 2, p.Y >> 2, p.Z >> 2} }

// CellCorner returns the lowest north-west block of the cell p.
func (p Pos) CellCorner() Pos { return Pos{p.X << 2, p.Y << 2, p.Z << 2} }

// CellChunk returns the chunk that holds the cell p.
func (p Pos) CellChunk() ChunkPos { return ChunkPos{p.X >> 2, p.Z >> 2} }

// FirstCell returns the chunk's north-west cell at y 0.
func (c ChunkPos) FirstCell() Pos { return Pos{X: c.X << 2, Z: c.Z << 2} }
