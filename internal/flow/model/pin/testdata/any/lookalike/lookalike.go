package lookalike

import "os"

// S3Object is an entry of a listing, whose keys are plain.
type S3Object struct{ Bucket, Key string }

func Listed(o S3Object) { os.Remove(o.Key) }

type Record struct{ S3 struct{ Object Changed } }

// Changed is copied from the event's format.
type Changed struct{ Key string }

func Notified(o Changed) { os.Remove(o.Key) } // want escapeleak

type Sequenced struct{ Key, Sequencer string }

func Ordered(o Sequenced) { os.Remove(o.Key) } // want escapeleak
