-- Runs the script that BENCH names, and prints the processor's seconds after its result.
local start = os.clock()
dofile(os.getenv("BENCH") .. ".lua")
print(os.clock() - start)
os.exit()
