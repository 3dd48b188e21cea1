package check

import "hzsh/worldgen/codec"

// checkWorld holds the files that shape a world against each other.
func (c *checker) checkWorld() {}

var worldCodes []codec.Code
