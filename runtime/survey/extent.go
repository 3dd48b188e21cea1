package survey

import (
	"cmp"
	"errors"
	"fmt"

	"hzsh/runtime/request"
	"hzsh/worldgen/geom"
)

// This file is how much a user may ask for: chunks, and seeds.

// The most chunks that one request may have.
const (
	MaxChunks     = 1 << 24 // hours of work, and far more than any statistic needs
	MaxKeptChunks = 1 << 14 // where the world keeps them all in memory
)

// Chunks is the chunks that a request asks for: a number of them about a centre
// that is known later, or an area, which may be a list. The zero value leaves them to the operation.
type Chunks struct {
	count int32
	area  *Area
}

// NumberOfChunks asks for so many chunks, as near to a square as can be.
func NumberOfChunks(n int64) (Chunks, error) {
	if n < 1 || n > MaxChunks {
		return Chunks{}, NotChunks(fmt.Sprint(n))
	}
	return Chunks{count: int32(n)}, nil
}

// ChunksBetween asks for the rectangle between two corners.
func ChunksBetween(low, high geom.ChunkPos) Chunks { return Chunks{area: new(Rectangle(low, high))} }

// ListOfChunks asks for just these chunks, in any order.
func ListOfChunks(chunks []geom.ChunkPos) (Chunks, error) {
	if len(chunks) == 0 {
		return Chunks{}, errors.New("got an empty list, want at least one chunk")
	}
	return Chunks{area: new(Listed(chunks))}, nil
}

// NotChunks returns the error for something that is neither a number of chunks nor an area.
func NotChunks(got string) error {
	return fmt.Errorf("got %s, want a number from 1 to %d or an area such as %q", got, MaxChunks, "-4..3,-4..3")
}

// IsZero reports whether nothing was asked for.
func (c Chunks) IsZero() bool { return c == Chunks{} }

// NamesArea reports whether the chunks are given by their corners or listed, and so need no centre.
func (c Chunks) NamesArea() bool { return c.area != nil }

// Number returns how many chunks were asked for by their number, or else 0.
func (c Chunks) Number() int64 { return int64(c.count) }

// String returns the chunks as --chunks takes them, or "" if nothing was asked for.
// Of a list it gives only the rectangle around it.
func (c Chunks) String() string {
	switch {
	case c.area != nil:
		return fmt.Sprintf("%d..%d,%d..%d", c.area.Min.X, c.area.Max.X, c.area.Min.Z, c.area.Max.Z)
	case c.count > 0:
		return fmt.Sprint(c.count)
	}
	return ""
}

// AddTo adds --chunks to a command. No command can list chunks that leave gaps.
func (c Chunks) AddTo(command *request.Command) {
	if c.area != nil && c.area.HasGaps() {
		command.Impossible()
	}
	command.Text("chunks", c.String())
}

// About returns the area that was asked for, or else the usual number of chunks.
func (c Chunks) About(centre geom.ChunkPos, usual int32) (Area, error) {
	area := c.resolve(centre, usual)
	inWorld := func(chunk geom.ChunkPos) bool { return chunk.Corner(0).Chunk() == chunk }
	switch {
	case area.Count > MaxChunks:
		return Area{}, badChunks(fmt.Errorf("got %d chunks, past the limit of %d", area.Count, MaxChunks))
	case !inWorld(area.Min) || !inWorld(area.Max):
		return Area{}, badChunks(fmt.Errorf("%d chunks about %v reach past the edge of the world", area.Count, centre))
	}
	return area, nil
}

// KeptAbout is About for running features in a world that keeps every chunk.
func (c Chunks) KeptAbout(centre geom.ChunkPos, usual int32) (Area, error) {
	if err := CheckKept(c.resolve(centre, usual).Count); err != nil {
		return Area{}, badChunks(fmt.Errorf("%w; stats takes far more", err))
	}
	return c.About(centre, usual)
}

func (c Chunks) resolve(centre geom.ChunkPos, usual int32) Area {
	if c.area != nil {
		return *c.area
	}
	return Square(centre, cmp.Or(c.count, usual))
}

func badChunks(err error) error { return &request.ArgError{Name: "chunks", Err: err} }

// CheckKept refuses more chunks than a world may keep.
func CheckKept(count int64) error {
	if count > MaxKeptChunks {
		return fmt.Errorf("got %d chunks, past the limit of %d", count, MaxKeptChunks)
	}
	return nil
}

// Seeds is the seeds from First to Last, both included.
type Seeds struct{ First, Last int64 }

// String returns the seeds as --seeds takes them.
func (s Seeds) String() string {
	if s.First == s.Last {
		return fmt.Sprint(s.First)
	}
	return fmt.Sprintf("%d..%d", s.First, s.Last)
}

// List returns the seeds, unless there are more than a limit.
func (s Seeds) List(limit int) ([]int64, error) {
	if uint64(s.Last-s.First) >= uint64(limit) {
		return nil, request.BadArg("seeds", "got %v, want at most %d seeds", s, limit)
	}
	var seeds []int64
	for i := range s.Last - s.First + 1 {
		seeds = append(seeds, s.First+i)
	}
	return seeds, nil
}
