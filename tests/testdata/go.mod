// This file keeps the recordings out of the module that users download.
module recordings
