package lower

// A progress is the state of something that is worked out on demand. To be asked for what is in progress
// means that the rules have a cycle.
type progress uint8

const (
	notStarted progress = iota
	inProgress
	finished
)
