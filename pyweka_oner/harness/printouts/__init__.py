"""Check a saved Weka result against its data. `checking` is the way in.

Taking text apart: `lines`, `blocks` and `parsing` make a `printout` of each result.
Finding the run: `search` tries `learners` on the data that `preparing` offers, in `attempts`.
Comparing: `comparing` and `listings` hold each line against one of the `reruns`.
The Experimenter's `result_files` and `tester_tables` are run again by `experiments`.
"""
