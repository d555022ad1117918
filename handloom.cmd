@echo off
rem Builds Handloom when it has not been built, then runs it. After changing sources, delete the folder "target".
setlocal
set "HANDLOOM_HOME=%~dp0."
if exist "%HANDLOOM_HOME%\target\built" goto run

where javac >nul 2>nul || (echo handloom: javac was not found; install a JDK, 25 or later 1>&2 & exit /b 1)
where mvn >nul 2>nul || (echo handloom: mvn was not found; install Maven 1>&2 & exit /b 1)
where npm >nul 2>nul || (echo handloom: npm was not found; install Node.js 1>&2 & exit /b 1)
call mvn -q -B -f "%HANDLOOM_HOME%\pom.xml" -Dmaven.test.skip package dependency:copy-dependencies -DincludeScope=runtime 1>&2 || exit /b 1
type nul > "%HANDLOOM_HOME%\target\built"

:run
java "@%HANDLOOM_HOME%\scripts\jvm.options" "-Dhandloom.home=%HANDLOOM_HOME%" -cp "%HANDLOOM_HOME%\target\handloom.jar;%HANDLOOM_HOME%\target\dependency\*" handloom.cli.Main %*
