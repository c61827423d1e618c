"""One module for each kind of decision. Process grades read a snapshot, and outcome grades `Hindsight`."""
