#pragma once
part __INCLUDE_LEVEL__ __LINE__ __FILE_NAME__
