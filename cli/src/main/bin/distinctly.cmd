@echo off
rem Starts Distinctly. JAVA_HOME chooses the JVM, and JAVA_OPTS adds options to it.
setlocal DisableDelayedExpansion

set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME (if exist "%java%" goto found) else (where /q java.exe && goto found)
echo distinctly: Java 17 or later is needed; install it, or correct JAVA_HOME>&2
exit /b 1

:found
rem The serial collector costs the least, and any choice of the user's would clash with it.
set "collector=-XX:+UseSerialGC"
set | findstr /r /i "^[A-Z_]*JAVA_[A-Z_]*=.*+Use.*GC" >nul && set "collector="

set "tuning=short-run"
if "%~1"=="serve" set "tuning=serve"

rem Without jdk.console, Java 22 to 24 take a pipe for a terminal.
"%java%" "@%~dp0..\lib\jvm.options" "@%~dp0..\lib\%tuning%.options" %collector% -Djdk.console=java.base %JAVA_OPTS% -jar "%~dp0..\lib\distinctly.jar" %*
exit /b %ERRORLEVEL%
