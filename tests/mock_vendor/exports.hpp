// The names under which the stand-in libraries export their functions. The build gives each prefix.
#pragma once

#define MOCK_PASTE(prefix, name) prefix##name
#define MOCK_NAME(prefix, name) MOCK_PASTE(prefix, name)
#define MOCK_EXPORT extern "C" __attribute__((visibility("default")))

#define DRIVER(name) MOCK_NAME(MOCK_DRIVER_PREFIX, name)
#define TOOLS(name) MOCK_NAME(MOCK_TOOLS_PREFIX, name)
#define MANAGEMENT(name) MOCK_NAME(MOCK_MANAGEMENT_PREFIX, name)
