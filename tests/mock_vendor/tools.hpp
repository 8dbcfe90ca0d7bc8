// What the files of the stand-in tools library share.
#pragma once

#include "mock_vendor/device.hpp"
#include "mock_vendor/exports.hpp"
#include "mock_vendor/scenario.hpp"

namespace acu::mock {

enum ToolsError { kInvalidParameter = 1, kInvalidOperation = 7, kNoMoreRecords = 12, kUnknownError = 999 };

}  // namespace acu::mock
