package model

// A MatrixCall is a body that calls the matrix kernel with the data of one matrix.
type MatrixCall struct {
	*Matrix
	Op KernelOp
}

// A VariantCall is a body that calls the variant kernel with the data of one variant system.
type VariantCall struct {
	*Variants
	Op KernelOp
}

// A KernelOp is an entry point of a kernel: a hand-written algorithm in package kernel.
type KernelOp string

// The entry points of the two kernels.
const (
	MatrixDistance KernelOp = "matrix.distance" // reads the distance between two rows
	MatrixBest     KernelOp = "matrix.best"     // picks the nearest candidate for a call
	MatrixRank     KernelOp = "matrix.rank"     // rates every candidate

	VariantSelector KernelOp = "variant.selector" // parses a selector
	VariantContext  KernelOp = "variant.context"  // parses a context
	VariantPush     KernelOp = "variant.push"     // puts a context inside one more construct
	VariantCheck    KernelOp = "variant.check"    // checks that a directive allows a selector
	VariantBest     KernelOp = "variant.best"     // picks the candidate that wins if no run-time condition holds
	VariantResolve  KernelOp = "variant.resolve"  // scores every candidate, and orders those that match
)
