"""Run as the bundle starts. pyqtgraph imports Qt's OpenGL modules, 10 MB, though our charts never use them."""

import sys
from types import ModuleType

for name in ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"):
    sys.modules[name] = ModuleType(name)
vars(sys.modules["PySide6.QtOpenGLWidgets"])["QOpenGLWidget"] = type("QOpenGLWidget", (), {})  # it is subclassed
