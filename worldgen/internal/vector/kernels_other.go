//go:build !amd64

package vector

const available = false

// There are no kernels here, so each gets nowhere.

func add(_, _ []float32) int                                   { return 0 }
func sub(_, _ []float32) int                                   { return 0 }
func lesser(_, _ []float32) int                                { return 0 }
func greater(_, _ []float32) int                               { return 0 }
func fill([]float32, float32) int                              { return 0 }
func plus([]float32, float32) int                              { return 0 }
func times([]float32, float32) int                             { return 0 }
func abs([]float32) int                                        { return 0 }
func squeeze([]float32) int                                    { return 0 }
func leading(_ []float32, _, _ float32, _ uint32) int          { return 0 }
func blend(_ []float32, _, _, _, _ *float32, _, _ float32) int { return 0 }
func climb([]float32, *float32) int                            { return 0 }
